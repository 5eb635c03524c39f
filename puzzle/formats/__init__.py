"""Pack files: reading and writing text and XML."""
