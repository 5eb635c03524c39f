"""The real window. With `launch.py`, this is all the code that uses arcade and pyglet."""
