"""Choosing among packs and their levels, and changing the library."""
