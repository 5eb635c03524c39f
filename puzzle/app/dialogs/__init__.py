"""Dialogs that know neither screen. While one is open, it gets every key."""
