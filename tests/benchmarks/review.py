"""What the review of a win finds, and how soon: python -m tests.benchmarks.review"""

import random
import time
from statistics import median

from puzzle import Direction, Game, Level, verify
from puzzle.app.play.solver.solver_jobs import find_savings
from puzzle.engine.routes.walk import shortest_walk
from puzzle.engine.solutions.replay import verify_pushes
from puzzle.history.packed_moves import encode
from puzzle.library.packs import bundled_packs
from puzzle.solver.budget import SearchBudget
from puzzle.solver.search.portfolio import Portfolio
from puzzle.solver.tiles import grid_of
from tests.benchmarks.measure import in_parallel


def padded(par):
    """Par, with up to five strolls of up to six steps, each followed by the shortest walk back."""
    rng, game = random.Random(par.level.id), Game(par.level)
    strolls = rng.sample(range(par.moves), min(5, par.moves))
    for index, move in enumerate(par.records):
        if index in strolls:
            moves, cell = game.moves, game.player
            for direction in rng.choices(list(Direction), k=6):
                if game.move_for(direction)[:2] == game.player:
                    game.step(direction)
            if (back := shortest_walk(game, cell)[0]) is None:
                game.seek(moves)
            for step in back or []:
                game.step(Direction(step[2:]))
        game.step(Direction(move[2:]))
    return verify(par.level, game.solution())


def first_found(par):
    """The solver's first solution, unpolished: short walks, but a plan that gives no thought to length."""
    level = par.level
    grid = grid_of(level, SearchBudget())
    start = grid.position(grid.mask(level.boxes), grid.mask([level.player]))
    return verify_pushes(level, Portfolio(grid).pushes_from(start))


def reviewed(board, solution, make, knows_par):
    level = Level.from_text(board)
    score = make(par := verify(level, solution))
    if score.moves <= par.moves:
        return None
    line, par_line = (encode(level.player, each.records) for each in (score, par))
    start = time.perf_counter()
    savings, _ = find_savings(board, line, par_line if knows_par else b"")
    return score.moves, score.moves - par.moves, savings, time.perf_counter() - start


def main():
    """Takes every third bundled level."""
    entries = [entry for pack in bundled_packs() for entry in pack.read_with_solutions().entries][::3]
    for make, knows_par in (padded, True), (first_found, True), (first_found, False):
        jobs = [(str(each.level), each.par.solution, make, knows_par) for each in entries]
        moves, over, found, seconds = zip(*filter(None, in_parallel(reviewed, jobs)), strict=True)
        marks = [(each, length) for savings, length in zip(found, moves, strict=True) for each in savings]
        print(
            f"{make.__name__}, {'with' if knows_par else 'without'} par: {len(moves)} wins over par, "
            f"{sum(map(bool, found))} marked, {len(marks) / len(moves):.1f} marks a win, "
            f"{sum(each.moves for each, _ in marks) / sum(over):.0%} of {sum(over):,} moves over par.\n"
            f"  Median mark: {median(each.end - each.start for each, _ in marks):.0f} moves, "
            f"{median((each.end - each.start) / length for each, length in marks):.0%} of its line. "
            f"{sum(each.end - each.start > length / 2 for each, length in marks)} are over half of it.\n"
            f"  Seconds: median {median(seconds):.2f}, longest {max(seconds):.2f}"
        )


if __name__ == "__main__":
    main()
