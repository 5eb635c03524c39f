"""Which packs exist, and what the player has achieved in them."""
