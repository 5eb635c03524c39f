import pytest

from tests.boards import A, B


@pytest.fixture
def pack(tmp_path):
    """A solved level, then one with only a saved game."""
    path = tmp_path / "Two Rooms.sok"
    path.write_text(
        f"Author: Us\n\nFirst\n\n{A}\n\nSolution\nRR\n\nSecond\n\n{B}\nA note.\n\nSaved game\nRRl*ld\n"
    )
    return path
