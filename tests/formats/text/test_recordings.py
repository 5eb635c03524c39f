import pytest

from tests.boards import CORRIDOR, CORRIDOR_SOLVED, PLAYER_ON_GOAL, TWO_BOXES, TWO_BOXES_SOLVED
from tests.formats.harness import read


def test_a_line_that_says_solution_but_holds_no_moves_is_pointed_out():
    assert read(f"{CORRIDOR}\nSolution: RRx\nSolution: undefined").entries[0].unread_solutions == [
        (4, "Solution: RRx")
    ]


@pytest.mark.parametrize(
    ("text", "solutions", "saved_games"),
    [
        ("RRlldRR", ["RRlldRR"], []),
        ("Solution: RRll\ndRR", ["RRlldRR"], []),
        ("Best Solution 7/4\n2R2\nld2R", ["2R2ld2R"], []),
        (f"Solution\n{TWO_BOXES_SOLVED[:23]}\n{TWO_BOXES_SOLVED[23:-1]}\n0", [TWO_BOXES_SOLVED], []),
        ("Solution: undefined", [], []),
        ("Solution: 2-1d1,1-3r2", [], []),
        ("RRl", [], ["RRl"]),
        ("Solution: \u201cRRlldRR\u201d.", ["RRlldRR"], []),
        ("Solution: RRlldRR (7 moves)", ["RRlldRR"], []),
        ("Solution\nby Ann\nRRlldR", ["RRlldR"], []),
        ("Solution\nududududxudu\nudududududxu\nRR", ["ududududxuduudududududxuRR"], []),
        (f"Solution: {TWO_BOXES_SOLVED[:4]}\n{TWO_BOXES_SOLVED[4:]}", [TWO_BOXES_SOLVED], []),
        ("Solution\nRRl", ["RRl"], []),
        ("Solution:\n\nL", ["L"], []),
        ("RRlldRuuuu", ["RRlldRuuuu"], []),
        ("Savegame\nuuu", [], ["uuu"]),
        ("[]rrU", [], ["[]rrU"]),
        ("Solution\n999(999(999(lr)))", ["999(999(999(lr)))"], []),
    ],
)
def test_solutions_saved_games_and_notes_are_told_apart(text, solutions, saved_games):
    first, second = read(f"{TWO_BOXES}\n\n{text}\n\n{CORRIDOR}\n{CORRIDOR_SOLVED}").entries
    assert (first.solutions, first.saved_games, second.solutions) == (
        solutions,
        saved_games,
        [CORRIDOR_SOLVED],
    )


@pytest.mark.parametrize(
    "text",
    [
        f"x\nSolution\nRR\n{CORRIDOR}\n\ny\nSolution\nRRlldRR\n{TWO_BOXES}",
        f"Title: x\n\nSolution: RR\n\n{CORRIDOR}\n\nTitle: y\n\nSolution: RRlldRR\n\n{TWO_BOXES}",
        f"x\n{CORRIDOR}\nRR\n\ny\nSolution: RRlldRR\n{TWO_BOXES}",
        f"x\n{CORRIDOR}\nMy best: RR\n\ny\n{TWO_BOXES}\nSolution by Ann - RRlldRR",
        f"x\n{CORRIDOR}\nLURD=RR\n\ny\n{TWO_BOXES}\nRRlldRR (7/4)",
        f"x\n{CORRIDOR}\n\nSolution RR.\n\ny\n{TWO_BOXES}\n\n[code]RRll\ndRR.[/code]",
        f"[code]\nx\n{CORRIDOR}\n[/code]\n<p>Solution: RR</p>\n\ny\n<pre>{TWO_BOXES}</pre>\nRRlldRR<br />",
    ],
)
def test_a_solution_reaches_its_own_level_however_it_is_introduced(text):
    found = [(entry.title, entry.level, entry.solutions) for entry in read(text).entries]
    assert found == [("x", CORRIDOR, ["RR"]), ("y", TWO_BOXES, ["RRlldRR"])]


def test_a_broken_solution_stays_with_its_level_though_it_would_solve_the_next():
    assert [entry.solutions for entry in read(f"{TWO_BOXES}\n\nSolution\nRR\n\n{CORRIDOR}").entries] == [
        ["RR"],
        [],
    ]


@pytest.mark.parametrize("line", ["Best solution = RRx", "RRlldRRlldxRRlld", "Try lllluuuurrrrdddd"])
def test_moves_that_cannot_be_read_are_named_and_never_become_a_title(line):
    pack = read(f"{CORRIDOR}\n\n{line}\n\n{TWO_BOXES}")
    assert ([warning.line for warning in pack.warnings], pack.entries[1].title) == ([5], "2")


def test_reverse_play_is_kept_and_is_no_failed_solution():
    (entry,) = read(f"{CORRIDOR}\n\nSolution, in reverse\n[]L").entries
    assert (entry.solutions, entry.saved_games) == ([], ["[]L"])


@pytest.mark.parametrize("line", ["```RRlldRR```", "RRlldRR 7/4", "\u7b54\u6848\uff1aRRlldRR", "||RRlldRR||"])
def test_a_line_with_a_word_that_solves_the_board_is_its_solution(line):
    found = [(entry.title, entry.solutions) for entry in read(f"{TWO_BOXES}\n\n{line}\n\n{CORRIDOR}").entries]
    assert found == [("1", ["RRlldRR"]), ("2", [])]


@pytest.mark.parametrize(
    "text",
    [
        f"Solution: RR\n{CORRIDOR}\n\n{TWO_BOXES}\nSolution: RRlldRR\n\n{PLAYER_ON_GOAL}",
        f"x\nMoves: RR\n{CORRIDOR}\n\ny\nSolution: RRlldRR\n\n{TWO_BOXES}\n\n{PLAYER_ON_GOAL}",
    ],
)
def test_solutions_above_and_below_their_boards_may_be_mixed(text):
    assert [entry.solutions for entry in read(text).entries] == [["RR"], ["RRlldRR"], []]
