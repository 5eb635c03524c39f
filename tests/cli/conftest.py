import json
from typing import NamedTuple

import pytest

from puzzle.cli.main import main
from tests.boards import A, B


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def puzzle(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as raised:
            main(list(map(str, arguments)))
        return Outcome(raised.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def pack(tmp_path):
    """A solved level, then one with only a saved game."""
    path = tmp_path / "Two Rooms.sok"
    path.write_text(
        f"Author: Us\n\nFirst\n\n{A}\n\nSolution\nRR\n\nSecond\n\n{B}\nA note.\n\nSaved game\nRRl*ld\n"
    )
    return path
