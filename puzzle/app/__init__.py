"""What a key or a click means. Nothing here opens a window."""
