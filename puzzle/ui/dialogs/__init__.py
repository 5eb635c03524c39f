"""Draws the dialogs of `app/dialogs`."""
