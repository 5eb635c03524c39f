from puzzle import Direction, Game
from puzzle.app.play.level.animation import Animation
from tests.boards import TWO_BOXES, played

SLIDE_SECONDS = 0.12


def test_a_push_slides_the_player_and_the_box():
    game = Game(TWO_BOXES)
    animation = Animation(game)
    game.step(Direction.RIGHT)
    animation.catch_up(SLIDE_SECONDS)
    animation.tick(SLIDE_SECONDS / 4)
    assert (animation.player, animation.boxes_in_transit) == ((1.25, 2), {(3, 2): (2.25, 2)})


def test_an_undo_slides_back_still_facing_the_box():
    game = played(TWO_BOXES, "R")
    animation = Animation(game)
    game.undo()
    animation.catch_up(SLIDE_SECONDS)
    animation.tick(SLIDE_SECONDS / 4)
    assert (animation.player, animation.boxes_in_transit, animation.facing) == (
        (1.75, 2),
        {(2, 2): (2.75, 2)},
        (1, 0),
    )


def test_a_box_pushed_twice_is_drawn_once_and_from_its_first_cell():
    game = Game(TWO_BOXES)
    animation = Animation(game)
    for _ in range(2):
        game.step(Direction.RIGHT)
        animation.catch_up(SLIDE_SECONDS)
    assert animation.boxes_in_transit == {(4, 2): (2, 2)}


def test_animation_catches_up_with_fast_input():
    game = Game(TWO_BOXES)
    animation = Animation(game)
    for direction in [Direction.UP, Direction.DOWN] * 50:
        game.step(direction)
        animation.catch_up(SLIDE_SECONDS)
    for _ in range(60):
        animation.tick(SLIDE_SECONDS / 10)
    assert (animation.is_moving, animation.player) == (False, game.player)
