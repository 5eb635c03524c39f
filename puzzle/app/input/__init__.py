"""Actions, keys and typing, for any screen."""
