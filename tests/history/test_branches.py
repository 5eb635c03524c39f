import random

from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.history.branches import Branches
from tests.history.harness import history_after, play, shelved


def test_a_branch_stores_only_its_own_moves():
    history = history_after("udRR<<dR<u")
    first, second = history.branches.by_id.values()
    assert shelved(history) == ["udRR", "uddR"]
    assert (second.parent, second.fork, len(second.codes)) == (first.id, 2, 2)


def test_every_line_stays_however_many_there_are():
    history = history_after("ud<")
    history.name_line("mine")
    for pairs in range(110):
        history.seek(2 * pairs)
        play(history, "udR")
    assert shelved(history) == ["ud", *("ud" * pairs + "R" for pairs in range(1, 110))]
    history.switch_to(1)
    assert format_saved_game(history.game) == "u*d"


def test_removing_a_branch_never_changes_the_others():
    branches, chance, expected = Branches(), random.Random(3), {}
    for _ in range(400):
        line = bytes(chance.choices([0, 4], k=chance.randrange(1, 9)))
        branch_id = branches.add(line, is_assisted=False)
        expected[branch_id] = branches.line(branch_id)
        assert expected[branch_id].startswith(line)
        if len(branches.by_id) > 5:
            branches.remove(chance.choice(list(branches.by_id)))
        assert {each: branches.line(each) for each in branches.by_id}.items() <= expected.items()


def test_every_restart_can_be_undone():
    history = history_after("")
    for pairs in range(1, 121):
        play(history, "ud" * pairs + "R").restart()
    for pairs in range(120, 0, -1):
        history.undo()
        assert format_saved_game(history.game) == "ud" * pairs + "R*"
        history.seek(0)
