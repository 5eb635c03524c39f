"""The immediate-mode toolkit."""
