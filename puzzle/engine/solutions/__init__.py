"""From a solution's text to its score, and back."""
