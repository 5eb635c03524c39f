from puzzle import Direction, verify
from puzzle.engine.backward import game_at
from puzzle.engine.routes.walk import walk_to
from puzzle.engine.solution_string import format_records
from puzzle.history.both_ends import BothEnds
from puzzle.history.history import History
from puzzle.history.packed_moves import decode
from puzzle.history.rejoining import KeptLines
from tests.engine.test_backward import random_levels, with_tiles
from tests.sampling import sample_sizes


def meet(level, forward, backward):
    return forward[1] == backward[1] and walk_to(game_at(level, *forward), backward[0]) is not None


@with_tiles
@sample_sizes(25, 150)
def test_every_meeting_on_any_branch_is_found_and_every_join_verifies(kinds, count):
    joins = 0
    for chance, level in random_levels(kinds, count, "@$.--"):
        ends = BothEnds(History(level), History(level, is_backward=True), KeptLines(level))
        visited = {False: {(level.player, level.boxes)}, True: set()}
        for is_backward in [False, True] * 6:
            ends.play(is_backward=is_backward)
            game = ends.present.game
            ends.present.restart()
            for _ in range(40):
                ends.present.step(chance.choice(list(Direction)))
                if is_backward and not game.pushes:
                    continue
                here, others = (game.player, game.boxes), visited[not is_backward]
                visited[is_backward].add(here)
                pairs = ((other, here) if is_backward else (here, other) for other in others)
                join = ends.find_join()
                assert bool(join) == (not game.solved and any(meet(level, *pair) for pair in pairs))
                if join:
                    assert verify(level, format_records(decode(level.player, join.codes))).pushes
                    joins += 1
    assert joins > count / 5
