from contextlib import suppress

import pytest

from puzzle import verify
from puzzle.player.errors import RepairedError
from puzzle.player.outbox import Outbox
from puzzle.player.player_file import player_file
from puzzle.player.settings import SettingStore
from puzzle.player.solution_store import SolutionStore
from tests.boards import TWO_BOXES

PAGE = 4096


@pytest.fixture
def solutions():
    """Enough for a tree of several pages. The last is so long that it goes on in pages of its own."""
    scores = [verify(TWO_BOXES, "ud" * walks + "RRlldRR") for walks in [*range(60), 600]]
    Outbox().choose_account("http://localhost", "Boxer", "secret")
    SettingStore().write("Theme", "Light")
    SolutionStore().add(scores)
    return {score.solution for score in scores}


def after_repair():
    for read in (lambda: SolutionStore().all(TWO_BOXES.id), Outbox().accounts, SettingStore().read):
        with suppress(RepairedError):
            read()
    tokens = [account.token for account in Outbox().accounts()]
    return {each.solution for each in SolutionStore().all(TWO_BOXES.id)}, tokens, SettingStore().read()


@pytest.mark.slow
def test_whichever_page_is_lost_only_what_stood_in_it_is(solutions, home):
    whole = player_file().read_bytes()
    for start in range(0, len(whole), PAGE):
        damaged = whole[:start] + bytes(PAGE) + whole[start + PAGE :]
        player_file().write_bytes(damaged)
        found, tokens, settings = after_repair()
        assert found <= solutions
        assert len(solutions - found) <= whole[start : start + PAGE].count(TWO_BOXES.id.encode()) + 1
        assert tokens == ["secret"] or b"secret" not in damaged
        assert settings == {"Theme": "Light"} or b"Light" not in damaged


@pytest.mark.parametrize("cut", [1, PAGE, PAGE + 1000])
def test_a_file_that_is_cut_short_loses_only_its_end(solutions, cut):
    whole = player_file().read_bytes()
    player_file().write_bytes(whole[:-cut])
    found, tokens, _ = after_repair()
    assert (found <= solutions, tokens) == (True, ["secret"])
    assert len(solutions - found) <= whole[-2 * PAGE :].count(TWO_BOXES.id.encode()) + 1


def test_a_command_says_what_was_recovered_and_goes_on(solutions, puzzle, tmp_path):
    player_file().write_bytes(bytes(PAGE) + player_file().read_bytes()[PAGE:])
    (tmp_path / "b.xsb").write_text(str(TWO_BOXES))
    outcome = puzzle("solutions", "b.xsb", "--json")
    assert (outcome.status, outcome.json[0]["moves"]) == (0, 7)
    assert "61 solutions could be recovered" in outcome.err


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.replace(b"CREATE TABLE outbox", b"CREATE TA\xffLE outbox"),
        lambda data: data.replace(b"pushes INTEGER", b"pushez INTEGER"),
        lambda data: data[:60] + bytes(4) + data[64:],
        lambda data: data[:47] + b"\x09" + data[48:],
    ],
    ids=["syntax", "column", "version", "format"],
)
def test_a_damaged_schema_loses_nothing(solutions, damage):
    player_file().write_bytes(damage(player_file().read_bytes()))
    assert after_repair() == (solutions, ["secret"], {"Theme": "Light"})
