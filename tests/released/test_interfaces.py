"""The commands, flags, Python names and bundled levels of the first release are all still offered."""

import inspect
import json
import re
from pathlib import Path

import pytest

import puzzle as package
from puzzle import Direction, Game, Level, Replay, read_pack, verify

HERE = Path(__file__).parent
FLAGS = json.loads((HERE / "flags.json").read_text())
PYTHON = json.loads((HERE / "python.json").read_text())
LEVELS = json.loads((HERE / "levels.json").read_text())


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_has_its_flags(puzzle, command):
    outcome = puzzle(*command.split()[1:], "--help")
    assert outcome.status == 0
    assert set(re.findall(r"^  (--[a-z-]+)", outcome.out, re.MULTILINE)) >= set(FLAGS[command])


def example_of(name):
    level, pack = Level.from_text("5#|#@$.#|5#"), read_pack(HERE / "draft-as-saved.sok")
    examples = [
        Direction.UP,
        level,
        Game(level),
        Replay(level, ""),
        verify(level, "R"),
        pack,
        pack.entries[0],
    ]
    kind = getattr(package, name)
    return next((each for each in examples if isinstance(each, kind)), None) or kind("an error")


def test_every_python_name_takes_the_arguments_that_it_took():
    """An argument that ends in `=` is optional. Later releases may append more of those."""
    assert set(package.__all__) >= {name for name in PYTHON if "." not in name}
    for name, released in PYTHON.items():
        owner, _, member = name.rpartition(".")
        found = getattr(example_of(owner) if owner else package, member)
        if released is not None:
            now = [
                each.name if each.default is each.empty else f"{each.name}="
                for each in inspect.signature(found).parameters.values()
            ]
            assert now[: len(released)] == released, name
            assert all(each.endswith("=") for each in now[len(released) :]), name


@pytest.mark.parametrize("pack", LEVELS)
def test_a_bundled_pack_has_its_boards_in_their_order(puzzle, pack):
    assert " ".join(row["id"] for row in puzzle("levels", pack, "--json").json) == LEVELS[pack]
