import pytest

from tests.leaderboard.harness import hall

pytestmark = pytest.mark.usefixtures("set_hour")


@pytest.fixture
def add(puzzle, tmp_path):
    file = tmp_path / "week.sok"
    file.write_text(str(hall(3)))
    return lambda opens, closes="2027-02-01T00:00Z": puzzle(
        "admin", "contest", "add", file, "--name", "week-1", "--opens", opens, "--closes", closes
    )


def test_a_contest_is_added_listed_changed_and_cancelled(puzzle, add):
    added = add("2027-01-08 19:00+01:00")
    assert "It is coming, from 2027-01-08T18:00:00Z until 2027-02-01T00:00:00Z, by moves" in added.out
    assert "no solution in the file: 1" in added.err
    assert "It is open" in puzzle("admin", "contest", "edit", "week-1", "--opens", "now").out
    assert "--undo brings it back" in puzzle("admin", "contest", "cancel", "week-1").out
    assert puzzle("admin", "contest", "list").out.splitlines()[1].split()[:2] == ["week-1", "cancelled"]


@pytest.mark.parametrize(("opens", "cause"), [("2027-01-08T18:00", "has no zone"), ("Friday", "not Friday")])
def test_a_time_that_is_not_one_moment_is_refused(add, opens, cause):
    refused = add(opens)
    assert refused.status == 2
    assert cause in refused.err
