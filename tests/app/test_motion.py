from puzzle import Direction, Game
from puzzle.app.play.animation import Motion
from tests.boards import B, played

SLIDE_SECONDS = 0.12


def test_a_push_slides_the_player_and_the_box():
    game = Game(B)
    motion = Motion(game)
    game.step(Direction.RIGHT)
    motion.follow(SLIDE_SECONDS)
    motion.tick(SLIDE_SECONDS / 4)
    assert (motion.player, motion.boxes_in_transit) == ((1.25, 2), {(3, 2): (2.25, 2)})


def test_an_undo_slides_back_still_facing_the_box():
    game = played(B, "R")
    motion = Motion(game)
    game.undo()
    motion.follow(SLIDE_SECONDS)
    motion.tick(SLIDE_SECONDS / 4)
    assert (motion.player, motion.boxes_in_transit, motion.facing) == ((1.75, 2), {(2, 2): (2.75, 2)}, (1, 0))


def test_a_box_pushed_twice_is_drawn_once_and_from_its_first_cell():
    game = Game(B)
    motion = Motion(game)
    for _ in range(2):
        game.step(Direction.RIGHT)
        motion.follow(SLIDE_SECONDS)
    assert motion.boxes_in_transit == {(4, 2): (2, 2)}


def test_animation_catches_up_with_fast_input():
    game = Game(B)
    motion = Motion(game)
    for direction in [Direction.UP, Direction.DOWN] * 50:
        game.step(direction)
        motion.follow(SLIDE_SECONDS)
    for _ in range(60):
        motion.tick(SLIDE_SECONDS / 10)
    assert (motion.is_moving, motion.player) == (False, game.player)
