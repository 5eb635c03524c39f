"""The functions of the Python library that need more than the engine. The commands call them too."""
