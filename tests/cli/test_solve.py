import json
import os
import signal
import subprocess
import sys

import pytest

from puzzle import read_pack
from puzzle.solver.solve import Answer, Status
from tests.boards import CORRIDOR, TWO_BOXES
from tests.processes import running

LOST = "5#|#$@.#|5#"
ENDLESS = "14#|#12-#|6(#-$-$-$-$-$--#|#5.7-#|)#@11-#|14#"


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "pack.sok").write_text(
        f"{CORRIDOR}\nComment:\nkept\nComment-End:\n\n{LOST}\n\n{TWO_BOXES}\n\ndRRlluRR\n"
    )
    return tmp_path / "pack.sok"


@pytest.mark.parametrize("jobs", [1, 2])
def test_solve_tells_solved_from_unsolvable_and_writes_a_folder_that_verifies(puzzle, pack, jobs):
    outcome = puzzle("solve", pack, "--json", "--jobs", jobs, "--optimal", "moves", "--output", "found")
    assert outcome.status == 1
    assert [(row["status"], row["moves"]) for row in outcome.json] == [
        ("solved", 2),
        ("unsolvable", None),
        ("solved", 7),
    ]
    assert puzzle("verify", pack, "--solutions", "found", "--strict", "--allow-missing").status == 0


def test_giving_up_names_what_ran_out(puzzle, pack):
    pack.write_text(ENDLESS)
    outcome = puzzle("solve", pack, "--seconds", 0.01)
    assert "out of time" in outcome.out
    assert outcome.err == "To allow more time, raise --seconds.\n"
    assert puzzle("solve", pack, "--seconds", "nan").status == 2


def test_results_join_a_pack_and_replace_nothing_unasked(puzzle, pack, tmp_path):
    assert "--force" in puzzle("solve", pack, "--output", pack).err
    assert "only .sok" in puzzle("solve", pack, "--output", "results.json").err
    for _ in range(2):
        puzzle("solve", pack, "--output", pack, "--force")
    first, _, last = read_pack(pack).entries
    assert (first.notes, first.solutions, last.solutions) == ("kept", ["RR"], ["dRRlluRR", "RRlldRR"])
    (tmp_path / "1.txt").write_text("mine")
    assert "Left" in puzzle("solve", pack, "--level", 1, "--output", tmp_path).err
    assert (tmp_path / "1.txt").read_text() == "mine"


@pytest.mark.slow
def test_ctrl_c_keeps_what_was_found(pack):
    pack.write_text(f"{CORRIDOR}\n\n{ENDLESS}\n\n{ENDLESS}")
    program = "import signal, sys, puzzle.cli.level_jobs as s, puzzle.cli.main as m\n"
    program += "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # a background job ignores it
    program += "s.with_progress = lambda items, _: (print(file=sys.stderr) for _ in items); m.main()"
    options = ["--json", "--optimal", "moves", "--seconds", 60, "--jobs", 2]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    with running([sys.executable, "-c", program, "solve", pack, *options], **pipes) as process:
        assert process.stderr.readline() == process.stderr.readline() == b"\n"
        os.kill(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert [row["status"] for row in json.loads(out)] == ["solved", "gave up", "gave up"]
    assert (process.returncode, err) == (1, b"Stopped with 2 levels left.\n")


def test_unsolvable_comes_with_its_reason(puzzle, pack):
    pack.write_text(f"{LOST}\n\n7#|#-.-$-#|#-$.@-#|#-#--##|7#")
    first, second = puzzle("solve", pack, "--json").json
    assert first["reason"] == "the box at 1,1 can never reach a goal"
    assert second["reason"] == "every order of pushes was tried, and none wins"


def test_solving_a_pack_on_to_itself_only_adds_lines(puzzle, pack, tmp_path):
    text = f":: caf\xe9\n\n{CORRIDOR}\nTitle: One\nRank: 3\n\n{TWO_BOXES}\n\nSolution\nRRlldRR\n"
    pack.write_bytes(text.replace("\n", "\r\n").encode("cp1252"))
    assert puzzle("solve", pack, "--output", pack, "--force").status == 0
    expected = text.replace("Rank: 3\n", "Rank: 3\n\nSolution 2/2\nRR\n")
    assert pack.read_bytes() == expected.replace("\n", "\r\n").encode("cp1252")
    assert not list(tmp_path.glob("*.bak"))


def test_a_bundled_pack_is_written_with_its_solutions(puzzle):
    assert puzzle("solve", "tutorial", "--level", 1, "--output", "copy.sok").status == 0
    assert puzzle("verify", "copy.sok", "--strict").status == 0
    assert "--output" in puzzle("solve", "tutorial", "--repair").err


def test_repair_replaces_what_is_broken_and_nothing_else(puzzle, pack):
    text = (
        f":: mine\n\n{CORRIDOR}\n\nSolution by me\nRRl\n\n{TWO_BOXES}\n\nSolution 4/4\nRRRR\n\n"
        f"Saved game\nd*\n\n7#|#@-$-.#|7#\n\n{LOST}\n\nSolution\nL\n"
    )
    pack.write_text(text)
    outcome = puzzle("solve", pack, "--repair", "--optimal", "moves", "--json")
    assert [(row["number"], row["moves"]) for row in outcome.json] == [(1, 2), (2, 7), (4, None)]
    assert (outcome.status, "Replaced 2 broken solutions" in outcome.err) == (1, True)
    assert pack.read_text() == text.replace("RRl\n", "RR\n").replace("4/4\nRRRR", "7/4\nRRlldRR")


def test_repair_of_a_folder_replaces_only_its_broken_files(puzzle, pack, tmp_path):
    (folder := tmp_path / "found").mkdir()
    (folder / "1.txt").write_text("RR\n")
    (folder / f"{TWO_BOXES.id}.txt").write_text("uu")
    pack.write_text(text := f"{CORRIDOR}\n\n{TWO_BOXES}\n")
    assert puzzle("solve", pack, "--repair", "--output", folder).status == 0
    assert puzzle("verify", pack, "--solutions", folder, "--strict").status == 0
    assert (pack.read_text(), (folder / "1.txt").read_text(), len(os.listdir(folder))) == (text, "RR\n", 3)
    outcome = puzzle("solve", pack, "--repair", "--output", folder)
    assert (outcome.status, outcome.out) == (0, "")


def test_one_level_with_several_jobs_takes_the_first_answer_that_settles_it(puzzle, pack, monkeypatch):
    raced = []

    def first_gives_up(searches, cores):
        raced.append((len(searches), cores))
        first, second, _ = searches
        yield first, Answer(Status.GAVE_UP, ran_out_of="memory")
        yield second, searches[second]()
        pytest.fail("it waited for a search that was no longer needed")

    monkeypatch.setattr("puzzle.cli.solve.as_finished", first_gives_up)
    assert puzzle("solve", pack, "--level", 3, "--jobs", 3, "--json").json[0]["status"] == "solved"
    assert raced == [(3, 3)]


@pytest.mark.parametrize(("number", "status"), [(2, "unsolvable"), (3, "solved")])
def test_strategies_race_in_other_processes(puzzle, pack, number, status):
    assert puzzle("solve", pack, "--level", number, "--jobs", 2, "--json").json[0]["status"] == status


def test_a_level_that_starts_on_its_goals_is_told_that_it_needs_a_push(puzzle, pack):
    pack.write_text("5#|#@2-#|#2-*#|5#")
    assert "needs at least one push" in puzzle("solve", pack, "--json").json[0]["reason"]
