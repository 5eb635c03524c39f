import pytest

from tests.boards import CORRIDOR
from tests.leaderboard.harness import OPEN

SHORTCUT = f"{OPEN}\n\nSolution\nRurrdLulldRR\n"
NO_SWITCH_NEEDED = "########\n#!  = !#\n#@$  . #\n########"
UNSOLVABLE = "#####\n#@ $#\n#.  #\n#####"


@pytest.fixture
def analyze(puzzle, tmp_path):
    def analyze(text, *options):
        (tmp_path / "pack.sok").write_text(str(text))
        return puzzle("analyze", tmp_path / "pack.sok", *options)

    return analyze


def test_json_has_each_finding_and_null_for_what_has_no_answer(analyze):
    first, second, third = analyze(f"{SHORTCUT}\n{UNSOLVABLE}\n\n#####\n#@$ #\n#####", "--json").json
    assert (first["status"], first["fewest_pushes"], first["fewest_moves"]) == ("solved", 2, 2)
    assert (first["shortcut"], first["shortcut_parts_at"]) == ("2,2,1,0;3,2,1,0", 2)
    assert ([3, 2] in first["spare_floor"], [3, 1] in first["spare_floor"]) == (False, True)
    assert (second["status"], second["shortcut"], second["spare_floor"]) == ("unsolvable", False, None)
    assert (third["status"], third["difficulty"], bool(third["problems"])) == ("unsolvable", None, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SHORTCUT, "a shortcut"),
        (NO_SWITCH_NEEDED, "an idle tile"),
        (UNSOLVABLE, "cannot be won"),
        (CORRIDOR, ""),
    ],
)
def test_only_strict_fails_a_level(analyze, text, cause):
    strict = analyze(text, "--strict")
    assert (analyze(text).status, strict.status, cause in strict.err) == (0, int(bool(cause)), True)


def test_the_report_draws_the_findings_and_the_curve(analyze, puzzle):
    text = analyze(NO_SWITCH_NEEDED).out
    assert "##!?::::=?::!?##" in text
    assert "without ever using a switch" in text
    assert "Every solution pushes: 2,2 right 3." in text
    assert "easier than level 6" in puzzle("analyze", "tutorial").out


def test_a_level_that_is_too_large_gets_no_guess(analyze):
    (row,) = analyze("40#|#@37-#|12(#-18($-)-#|#38-#|#-18(.-)-#|)#38-#|40#", "--seconds", 0.05, "--json").json
    assert (row["status"], row["fewest_pushes"], row["spare_floor"]) == ("gave up", None, None)


def test_a_folder_with_no_solution_to_a_level_is_not_taken_for_a_clean_result(analyze, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "77.txt").write_text("RR")
    warnings = analyze(SHORTCUT, "--strict", "--solutions", tmp_path / "mine").err
    assert "77.txt matches no level" in warnings
    assert "Level 1 has no solution of yours" in warnings
