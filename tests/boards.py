"""Small boards that many tests share, and tiny helpers to play them."""

from puzzle import Game, Level
from puzzle.engine.solutions.lurd import DIRECTIONS

A = Level.from_text("#######|#@$-.-#|#######")
B = Level.from_text("#######|#-----#|#@$-.-#|#-$-.-#|#######")
C = Level.from_text("######|#----#|#+$--#|#----#|######")
D = Level.from_text("#######|#-----#|#@*---#|#-----#|#######")
E = Level.from_text("#######|#-----#|#--.--#|#---$.#|#---$@#|#-----#|#######")

A_SOLVED = "2,1,1,0;3,1,1,0"
B_SOLVED = "2,2,1,0;3,2,1,0;3,2,-1,0;2,2,-1,0;1,2,0,1;2,3,1,0;3,3,1,0"


def played(level, letters):
    game = Game(level)
    for letter in letters:
        assert game.step(DIRECTIONS[letter])
    return game


def position(game):
    return game.player, game.boxes, game.moves, game.pushes, game.solved
