import pytest

from puzzle import NotationError, Replay
from puzzle.engine.solutions.lurd import format_saved_game
from tests.boards import CORRIDOR, TWO_BOXES, played
from tests.engine.harness import counts, refusal


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("R[]R", "only a backward line"),
        ("{r}RR", "several players"),
        ("Rx", "move 2 (x)"),
        ("2Rx", "character 3 (x)"),
        ("R\x1b", "move 2 (\ufffd)"),
        ("R2", "a count has nothing after it"),
        ("0R", "a count is 0"),
        ("2(R", "never closed"),
        ("R)", "closes no group"),
        ("9()", "a group is empty"),
        ("R*R*", "more than one '*'"),
    ],
)
def test_bad_lurd_is_refused_with_its_cause(text, message):
    assert message in str(refusal(NotationError, CORRIDOR, text))


def test_a_saved_game_keeps_both_stacks():
    game = played(TWO_BOXES, "RRlld")
    game.seek(3)
    assert format_saved_game(game) == "RRl*ld"
    replay = Replay(TWO_BOXES, "RRl*ld")
    assert (replay.game.moves, replay.saved_position) == (0, 3)
    assert counts(TWO_BOXES, "RRl*ldRR") == (7, 4)
