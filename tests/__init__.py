"""The tests. docs/development.md says how they are laid out and run."""

import os
import sys

# The tests start many processes, and without bytecode each would compile every library that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
