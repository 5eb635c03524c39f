import hashlib

import pytest

from puzzle import Level, LevelError, verify
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, played


def problems(text):
    with pytest.raises(LevelError) as raised:
        Level.from_text(text)
    return raised.value.problems


def test_the_id_is_the_hash_of_the_plain_board():
    assert CORRIDOR.id == hashlib.sha256(b"#######\n#@$ . #\n#######").hexdigest()[:16]


def test_moving_a_goal_gives_another_id():
    assert Level.from_text("#######|#@$--.#|#######").id != CORRIDOR.id


def test_a_player_on_a_goal_survives_being_written_out():
    assert str(PLAYER_ON_GOAL).splitlines()[2] == "#+$  #"
    assert PLAYER_ON_GOAL.draw(PLAYER_ON_GOAL.player, PLAYER_ON_GOAL.boxes) == list(PLAYER_ON_GOAL.rows)
    game = played(PLAYER_ON_GOAL, "urrdL")
    assert PLAYER_ON_GOAL.draw(game.player, game.boxes)[2] == "#*@  #"


def test_walled_off_boxes_and_goals_are_scenery():
    level = Level.from_text("#########|#@$.#$$.#|#########")
    assert (level.boxes, level.goals) == ({(2, 1)}, {(3, 1)})
    assert verify(level, "R").pushes == 1
    assert level.draw((2, 1), {(3, 1)})[1] == "# @*#$$.#"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#####|#-$.#|#####", ["there is no player"]),
        ("######|#@$.@#|######", ["there are 2 players"]),
        ("###|#@#|###", ["there is no box"]),
        ("######|#@#$.#|######", ["there is no box that the player can reach"]),
        ("######|#@$$.#|######", ["the player's area has 2 boxes but 1 goal"]),
        ("#####|#@$.#|##-##", ["the outer wall has a gap: the way is open to 2,2"]),
        ("#####|#@$.|#####", ["the outer wall has a gap: the way is open to 4,1"]),
        ("######|#@$x.#|######", ["'x' at 3,1 is not a board symbol"]),
        ("", ["there is no player", "there is no box"]),
        ("3(#", ["row 1 is not valid run-length form: a '(' is never closed"]),
    ],
)
def test_an_unplayable_board_names_its_problem(text, expected):
    assert problems(text) == expected


def test_all_problems_are_reported_at_once():
    assert problems("######|#@$$.@|######") == [
        "there are 2 players",
        "the player's area has 2 boxes but 1 goal",
        "the outer wall has a gap: the way is open to 5,1",
    ]


def test_the_largest_board_is_playable():
    level = Level.from_text("255#|#@$.250-#|252(#253-#|)255#")
    assert (level.width, level.height) == (255, 255)


def test_a_later_position_shows_each_bridge_as_it_is_then():
    assert Level.from_text("8#|#@$!~=.#|8#").draw((2, 1), {(3, 1)})[1] == "# @$=~.#"
