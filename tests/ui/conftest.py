import shutil

import pyglet
import pytest

from tests.ui.desktop import TOOLS, virtual_display

pyglet.options.shadow_window = False  # or importing its key codes needs a display


@pytest.fixture(scope="session")
def display():
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        pytest.skip(f"needs {', '.join(missing)}")
    with virtual_display() as name:
        yield name
