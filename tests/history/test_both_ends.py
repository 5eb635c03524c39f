from puzzle import Direction, verify
from puzzle.engine.backward import game_at
from puzzle.engine.routes.walk import walk_to
from puzzle.engine.solution_string import format_records
from puzzle.history.backward_lines import search_for_join
from puzzle.history.both_ends import BothEnds
from puzzle.history.history import History
from puzzle.history.packed_moves import decode
from puzzle.history.rejoining import KeptLines
from tests.engine.test_backward import random_levels, with_tiles
from tests.sampling import sample_sizes


def meet(level, forward, backward):
    return forward[1] == backward[1] and walk_to(game_at(level, *forward), backward[0]) is not None


def moves_to_win(level, join):
    return verify(level, format_records(decode(level.player, join.codes))).moves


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
                is_on_goals = game.boxes == level.goals  # where forward play has won already
                assert bool(join) == (not is_on_goals and any(meet(level, *pair) for pair in pairs))
                if join:
                    assert moves_to_win(level, join) == len(join.codes)
                    joins += 1
    assert joins > count / 5


@with_tiles
@sample_sizes(150, 600)
def test_lines_that_were_played_apart_are_joined_exactly_if_they_meet(kinds, count):
    joins = 0
    for chance, level in random_levels(kinds, count, "@$.--"):
        histories = History(level), History(level, is_backward=True)
        forwards, backwards = visited = {(level.player, level.boxes)}, set()
        for history, seen in [*zip(histories, visited, strict=True)] * 4:
            history.restart()
            for _ in range(40):
                history.step(chance.choice(list(Direction)))
                if history.game.pushes and not (
                    history.game.is_backward and history.game.boxes == level.goals
                ):
                    seen.add((history.game.player, history.game.boxes))
        has_won = any(boxes == level.goals for _, boxes in forwards)
        *_, join = search_for_join(*histories)
        assert bool(join) == (not has_won and any(meet(level, a, b) for a in forwards for b in backwards))
        if join:
            assert moves_to_win(level, join) == len(join.codes)
            joins += 1
    assert joins
