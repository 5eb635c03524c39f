"""Editing together: what the editor and the server both know of it, and the editor's connection."""
