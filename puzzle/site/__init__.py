"""The web site: its pages, their `templates`, and the scripts in `static` that play the game in a browser."""
