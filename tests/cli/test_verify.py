import io
import shutil

import pytest

from puzzle import folders
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, TWO_BOXES, TWO_BOXES_SOLVED
from tests.formats.harness import SAMPLES


def test_every_bundled_level_has_an_exact_solution(puzzle):
    outcome = puzzle("verify", "--strict", "--json")
    assert (outcome.status, outcome.err) == (0, "")
    assert len(outcome.json) >= 12
    for row in outcome.json:
        assert (folders.BUNDLED / "solutions" / row["pack"] / f"{row['number']}.txt").read_text() == row[
            "solution"
        ]


def test_a_bundled_level_without_a_solution_fails(puzzle, tmp_path, monkeypatch):
    for name in ("levels", "solutions"):
        shutil.copytree(folders.BUNDLED / name, tmp_path / name)
    (tmp_path / "solutions/tutorial/3.txt").unlink()
    monkeypatch.setattr(folders, "BUNDLED", tmp_path)
    outcome = puzzle("verify")
    assert outcome.status == 1
    assert "11 valid, 1 missing" in outcome.out


def test_a_saved_game_is_not_a_failed_solution(puzzle, pack):
    assert puzzle("verify", pack).status == 1
    outcome = puzzle("verify", pack, "--allow-missing", "--json")
    assert outcome.status == 0
    assert [(row["valid"], row["moves"], row["solution"], row["code"]) for row in outcome.json] == [
        (True, 2, CORRIDOR_SOLVED, None),
        (False, None, None, "missing"),
    ]


def test_one_broken_solution_fails_a_level_that_has_a_good_one(puzzle, pack):
    pack.write_text(f"{TWO_BOXES}\n\nSolution\ndRRlluRR\n\nSolution\nRRlldRR\n\nSolution\nRRRR\n")
    outcome = puzzle("verify", pack, "--allow-missing", "--json")
    (row,) = outcome.json
    assert (outcome.status, row["valid"], row["moves"], row["code"], row["move"]) == (
        1,
        False,
        7,
        "illegal_move",
        4,
    )


def test_a_failure_shows_the_board_with_the_cell_marked(puzzle, pack):
    expected = """move 2 (3,1,0,1): the box at 3,1 would hit a wall
       v
    #######
    # @$. #
    ####### < 3,2
"""
    assert expected in puzzle("verify", pack, "--level", 1, "--solution", "2,1,1,0;3,1,0,1").out


def test_a_solution_is_text_a_file_or_standard_input(puzzle, pack, tmp_path, monkeypatch):
    (tmp_path / "mine.txt").write_text(f'"{CORRIDOR_SOLVED}"\r\n', "utf-16")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"rr\n")))
    for solution in ("RR" + " " * 5000, "mine.txt", "-"):
        assert puzzle("verify", pack, "--level", 1, "--solution", solution).status == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--level", 1, "--solution", "typo.txt"], "typo.txt: no such file"),
        (["--solution", "RR"], "--level N"),
        (["--level", 3], "the pack has 2 levels"),
        (["--level", 0], "there is no level 0"),
        (["--solutions", "nowhere"], "no such folder"),
    ],
)
def test_bad_usage(puzzle, pack, arguments, cause):
    outcome = puzzle("verify", pack, *arguments)
    assert outcome.status == 2
    assert cause in outcome.err


@pytest.mark.parametrize("solution", ["RRlldRRR", "2,2,1,0;3,2,1,0;2,3,1,0;3,3,1,0"])
def test_strict_fails_extra_moves_and_filled_in_walks(puzzle, pack, solution):
    arguments = ["verify", pack, "--level", 2, "--solution", solution]
    assert (puzzle(*arguments).status, puzzle(*arguments, "--strict").status) == (0, 1)


def test_a_folder_is_read_by_number_and_by_id(puzzle, pack, tmp_path):
    (tmp_path / "s").mkdir()
    for name, text in {"01.TXT": "RR", f"{TWO_BOXES.id}.txt": TWO_BOXES_SOLVED, "3.txt": "RR"}.items():
        (tmp_path / "s" / name).write_text(text)
    outcome = puzzle("verify", pack, "--solutions", "s")
    assert (outcome.status, outcome.err.count("\n")) == (0, 1)
    assert "3.txt matches no level" in outcome.err


@pytest.mark.parametrize("name", ["1.txt", f"{CORRIDOR.id}.txt"])
def test_a_changed_level_fails_its_old_solution(puzzle, pack, tmp_path, name):
    (tmp_path / "s").mkdir()
    (tmp_path / "s" / name).write_text(CORRIDOR_SOLVED)
    pack.write_text("#######\n#@$  .#\n#######")
    assert puzzle("verify", pack, "--solutions", "s").status == 1


@pytest.mark.parametrize(("notation", "ending"), [("lurd", " rRRRdrruLLLLLL"), ("rle", " r3Rdrru6L")])
def test_solutions_can_be_printed_in_another_notation(puzzle, notation, ending):
    assert (
        puzzle("verify", "tutorial", "--level", 11, "--notation", notation)
        .out.splitlines()[2]
        .endswith(ending)
    )


@pytest.mark.parametrize(
    "text",
    [
        "Solution: RR",
        "RR (2/2)",
        "RR.",
        "Moves: RR",
        "**Solution:** RR",
        "> R\n> R",
        "Solution RR",
        "Solution 2/2\nRR",
        '"Best solution = 2R (2 moves)."',
        "[code]RR[/code]",
        f"> Solution: {CORRIDOR_SOLVED}.",
    ],
)
def test_a_solution_may_come_with_what_a_file_has_around_it(puzzle, pack, text):
    (row,) = puzzle("verify", pack, "--level", 1, "--solution", text, "--strict", "--json").json
    assert row["solution"] == CORRIDOR_SOLVED


def test_json_gives_the_lines_of_a_level_and_of_its_broken_solution(puzzle, pack):
    pack.write_text(f"One\n\n{CORRIDOR}\n\nSolution\nRL\n")
    (row,) = puzzle("verify", pack, "--json").json
    assert (row["line"], row["errors"][0]["line"]) == (3, 8)


def test_a_solvers_counts_under_its_solution_are_notes(puzzle):
    stem = SAMPLES / "solution-then-counts"
    (row,) = puzzle("verify", f"{stem}.xsb", "--solution", f"{stem}.txt", "--json").json
    assert (row["valid"], row["moves"], row["pushes"]) == (True, 4, 3)
