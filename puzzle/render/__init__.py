"""Pictures of tiles and boards, drawn with Pillow alone so that they need no display."""
