"""Draws the screen and the dialogs of `app/play`."""
