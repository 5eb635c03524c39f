import re
import shlex

import pytest

from tests.boards import CORRIDOR, TWO_BOXES


@pytest.mark.parametrize("options", [[], ["--solutions", "my solutions"]])
def test_the_commands_that_a_failure_names_make_the_pack_pass(puzzle, tmp_path, options):
    (tmp_path / "my pack.sok").write_text(f"{CORRIDOR}\n\nSolution\nL\n\n{TWO_BOXES}\n")
    (tmp_path / "my solutions").mkdir()
    (tmp_path / "my solutions/2.txt").write_text("u")
    outcome = puzzle("verify", "my pack.sok", "--strict", *options)
    commands = re.findall("run: puzzle (.*)", outcome.err)
    assert (outcome.status, len(commands)) == (1, 2)
    for command in commands:
        assert puzzle(*shlex.split(command)).status == 0
    outcome = puzzle("verify", "my pack.sok", "--strict", *options)
    assert (outcome.status, outcome.err) == (0, "")


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("5#|#@$$.#|5#", [], "puzzle edit pack.sok"),
        (str(CORRIDOR), ["--solution", "L"], "puzzle solve pack.sok --level 1"),
        (f"<<<<<<< HEAD\n{CORRIDOR}\nRR\n=======\n>>>>>>> theirs\n", [], "delete the marker lines"),
    ],
)
def test_other_failures_say_what_to_do(puzzle, tmp_path, text, options, expected):
    (tmp_path / "pack.sok").write_text(text)
    assert expected in puzzle("verify", "pack.sok", *options).err
