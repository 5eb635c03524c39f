"""Small boards that many tests share, and tiny helpers to play them."""

from puzzle import Game, Level
from puzzle.engine.solutions.lurd import DIRECTIONS

CORRIDOR = Level.from_text("#######|#@$-.-#|#######")
TWO_BOXES = Level.from_text("#######|#-----#|#@$-.-#|#-$-.-#|#######")
PLAYER_ON_GOAL = Level.from_text("######|#----#|#+$--#|#----#|######")
STARTS_SOLVED = Level.from_text("#######|#-----#|#@*---#|#-----#|#######")
TIGHT_CORNER = Level.from_text("#######|#-----#|#--.--#|#---$.#|#---$@#|#-----#|#######")
EVERY_TILE = Level.from_text("8#|#->~-=.#|#@$!~--#|#v$=<^.#|#--!---#|8#")

CORRIDOR_SOLVED = "2,1,1,0;3,1,1,0"
TWO_BOXES_SOLVED = "2,2,1,0;3,2,1,0;3,2,-1,0;2,2,-1,0;1,2,0,1;2,3,1,0;3,3,1,0"


def played(level, letters):
    game = Game(level)
    for letter in letters:
        assert game.step(DIRECTIONS[letter])
    return game


def position(game):
    return game.player, game.boxes, game.moves, game.pushes, game.solved
