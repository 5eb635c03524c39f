import gzip
from importlib.metadata import version
from pathlib import Path

import pytest
from PIL import Image

from tests.boards import CORRIDOR

COMMANDS = ["play", "replay", "levels", "solutions", "import", "verify", "check", "convert"]


def test_the_version_is_the_installed_packages_and_the_changelogs_latest(puzzle):
    assert puzzle("--version") == (0, f"Pushback {version('pushback')}\n", "")
    changelog = (Path(__file__).parents[2] / "docs/changelog.md").read_text()
    assert changelog.split("\n## ")[1].split()[0] == version("pushback")


@pytest.mark.parametrize(
    "command", [*COMMANDS, "serve", "submit", "top", "admin", "edit", "solve", "optimize", "generate"]
)
def test_help_has_an_example(puzzle, command):
    assert f"Example: puzzle {command}" in puzzle(command, "--help").out


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "a folder"),
        (lambda path: path.touch(), "empty"),
        (lambda path: path.write_text("Dear diary,\n"), "no Sokoban board"),
        (lambda path: Image.new("RGB", (9, 9)).save(path, "PNG"), "not a text file"),
        (lambda path: path.write_bytes(gzip.compress(str(CORRIDOR).encode())[:-9]), "cut off"),
        (lambda path: path.write_bytes(str(CORRIDOR).encode("utf-16")[:-1]), "cut off"),
    ],
)
def test_unreadable_input_gets_one_sentence(puzzle, tmp_path, command, make, cause):
    make(tmp_path / "input")
    status, out, err = puzzle(command, "input", *(["out.sok"] if command == "convert" else []))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("command", ["levels", "verify", "check"])
def test_text_from_a_file_stays_text(puzzle, tmp_path, command):
    title = "[red]x[/blue]\x1b]0;hi\x07\x9b\u202e"
    (tmp_path / "odd.sok").write_text(f"Collection: {title}\n\n{title}\n####\n#@$#\n####\n", "utf-8")
    out = puzzle(command, "odd.sok").out
    assert "[red]x[/blue]\ufffd]0;hi\ufffd\ufffd\ufffd" in out
    assert all(line.isprintable() for line in out.split("\n"))
