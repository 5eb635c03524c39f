"""Draws the screen of `app/editor`."""
