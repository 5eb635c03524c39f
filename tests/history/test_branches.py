import random

from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.history.branches import Branches
from tests.history.harness import history_after, play, shelved


def test_a_branch_stores_only_its_own_moves():
    history = history_after("udRR<<dR<u")
    first, second = history.branches.by_id.values()
    assert shelved(history) == ["udRR", "uddR"]
    assert (second.parent, second.fork, len(second.codes)) == (first.id, 2, 2)


def test_named_lines_stay_for_good_and_the_latest_hundred_others():
    history = history_after("ud<")
    history.name_line("mine")
    for pairs in range(110):
        history.seek(2 * pairs)
        play(history, "udR")
    assert shelved(history) == ["ud", *("ud" * pairs + "R" for pairs in range(10, 110))]
    history.switch_to(1)
    assert format_saved_game(history.game) == "u*d"


def test_dropping_old_branches_never_changes_the_others(monkeypatch):
    monkeypatch.setattr("puzzle.history.branches.MOST_UNNAMED", 5)
    branches, chance, expected = Branches(), random.Random(3), {}
    for _ in range(400):
        line = bytes(chance.choices([0, 4], k=chance.randrange(1, 9)))
        branch_id = branches.add(line, is_assisted=False)
        expected[branch_id] = branches.line(branch_id)
        assert expected[branch_id].startswith(line)
        assert {each: branches.line(each) for each in branches.by_id}.items() <= expected.items()
        assert len(branches.by_id) <= 5
