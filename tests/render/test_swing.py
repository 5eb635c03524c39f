import pytest

from puzzle import Level
from puzzle.render.swing import RAISED, bridge_lifts

LEVEL = Level.from_text("9#|#@$!!~-.#|#--=----#|9#")


@pytest.mark.parametrize(
    ("player", "resting", "sliding", "lifts"),
    [
        ((1, 1), {(2, 1)}, [], (RAISED, 0)),
        ((1.25, 1), set(), [(2.25, 1)], (RAISED * 3 // 4, RAISED // 4)),
        ((2, 1), {(3, 1)}, [], (0, RAISED)),
        ((2.5, 1), set(), [(3.5, 1)], (0, RAISED)),  # from one switch to the next
        ((3.5, 1), set(), [(4.5, 1)], (0, RAISED // 2)),  # the box takes over from the switch
        ((4.5, 1), set(), [(5.5, 1)], (0, 0)),  # and the player from the box
        ((5.5, 1), set(), [(6.5, 1)], (RAISED // 2, 0)),
        ((3, 1), {(6, 1)}, [], (RAISED, 0)),  # the player is too light
    ],
)
def test_a_bridge_swings_with_the_pieces_as_they_are_drawn(player, resting, sliding, lifts):
    assert bridge_lifts(LEVEL, player, resting, sliding) == dict(zip([(5, 1), (3, 2)], lifts, strict=True))
