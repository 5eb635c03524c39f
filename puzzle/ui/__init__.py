"""The window. It draws the session and forwards events, and knows no rules."""
