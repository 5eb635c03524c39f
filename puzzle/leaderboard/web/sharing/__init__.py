"""The server's side of editing together."""
