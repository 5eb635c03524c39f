import pytest

from tests.boards import CORRIDOR, TWO_BOXES


@pytest.fixture
def pack(tmp_path):
    """A solved level, then one with only a saved game."""
    path = tmp_path / "Two Rooms.sok"
    path.write_text(
        f"Author: Us\n\nFirst\n\n{CORRIDOR}\n\nSolution\nRR\n\n"
        f"Second\n\n{TWO_BOXES}\nA note.\n\nSaved game\nRRl*ld\n"
    )
    return path
