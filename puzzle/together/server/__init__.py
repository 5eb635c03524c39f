"""A server's side of editing together."""
