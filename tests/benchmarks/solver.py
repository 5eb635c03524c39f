"""The solver beside that of version 0.2.0: python -m tests.benchmarks.solver [xsokoban microban ...]"""

import random
import sys
import time
from collections import defaultdict
from functools import cache, partial
from importlib import import_module
from types import SimpleNamespace

from puzzle import Game, Level, optimize, read_pack, verify
from puzzle.engine.move import Direction
from puzzle.engine.solutions.score import Metric
from puzzle.library.packs import bundled_packs
from puzzle.solver.advice import find_fatal_move
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import diagnose
from puzzle.solver.solve import Solver, solve
from tests.benchmarks.large_levels import large_levels
from tests.benchmarks.measure import in_parallel, report
from tests.benchmarks.revision import modules_at
from tests.corpus import CORPUS, solved_boards


@cache
def versions():
    names = "puzzle", "puzzle.solver.solve", "puzzle.solver.optimize"
    return {"then": _version(*modules_at("0cfb627", *names)), "now": _version(*map(import_module, names))}


def _version(engine, solver, optimiser):
    return SimpleNamespace(
        level=engine.Level,
        verify=engine.verify,
        solve=solver.solve,
        budget=solver.SearchBudget,
        optimize=optimiser.optimize_solution,
        metric=optimiser.Metric,
    )


def boards_in(*paths):
    entries = (entry for path in paths for entry in read_pack(CORPUS / path).entries)
    return [str(entry.level).splitlines() for entry in entries if entry.level]


def then_and_now(work, cases, *arguments):
    """The versions take turns on each case, so that a busy moment hits both alike."""
    results = in_parallel(work, [(name, case, *arguments) for case in cases for name in versions()])
    return results[::2], results[1::2]


def moves_and_seconds(name, board, seconds):
    version, start = versions()[name], time.perf_counter()
    answer = version.solve(version.level(board), version.budget(seconds))
    assert answer.status != "unsolvable", board
    return answer.score and answer.score.moves, time.perf_counter() - start


def solved(title, boards, *limits):
    """Returns how many each version solves within each limit, from one run at the longest."""
    runs = then_and_now(moves_and_seconds, boards, max(limits))
    counts = []
    for limit in limits:
        then, now = (
            sum(bool(moves) and (took <= limit or limit == max(limits)) for moves, took in run)
            for run in runs
        )
        print(f"{title} at {limit} s, of {len(boards)}: {then} then, {now} now")
        counts.append((then, now))
    return counts


def untouched():
    for then, now in solved("The untouched half", list(large_levels(studied=False).values()), 2, 5):
        report("  now over then", now / then, at_least=1.2)


def studied():
    solved("The studied half", list(large_levels(studied=True).values()), 2)


def xsokoban():
    [(then, now)] = solved("XSokoban", boards_in("plain/XSokoban_90.xsb"), 5)
    report("  now over then", now / then, at_least=1.15)


def is_solved_by_work(board, units):
    return bool(solve(Level(board), SearchBudget(work=units)).score)


def work():
    for units, target in (80_000, 55), (400_000, 72):
        run = in_parallel(is_solved_by_work, [(board, units) for board in boards_in("plain/XSokoban_90.xsb")])
        report(f"XSokoban at {units:,} units of work", sum(run), at_least=target)


def two_minutes():
    run = in_parallel(
        moves_and_seconds, [("now", board, 120) for board in boards_in("plain/XSokoban_90.xsb")]
    )
    print("Unsolved:", [number for number, (moves, _) in enumerate(run, 1) if not moves])
    report("XSokoban at 2 minutes", sum(bool(moves) for moves, _ in run), at_least=90)


def microban():
    report("  now", solved("Microban I", boards_in("plain/Microban.txt"), 1)[0][1], at_least=155)
    boards = boards_in(*(f"plain/Microban {part}.txt" for part in ("II", "III", "IV")))
    [(then, now)] = solved("Microban II to IV", boards, 10)
    report("  now", now, at_least=max(then, 333))


def fewest_moves(board):
    score = solve(Level(board), SearchBudget(5), Metric.MOVES).score
    return score and score.moves


def over_fewest(title, boards, fewest, at_most):
    """Returns the worst level's ratio."""
    for name, run in zip(versions(), then_and_now(moves_and_seconds, boards, 10), strict=True):
        moves, seconds = zip(*run, strict=True)
        total, worst = sum(moves) / sum(fewest), max(a / b for a, b in zip(moves, fewest, strict=True))
        print(
            f"{title}, {len(boards)} levels, {name}: {total:.3f}, at worst {worst:.2f}, {sum(seconds):.1f} s"
        )
    report("  moves over the fewest", total, at_most=at_most)
    return worst


def quick_answers():
    boards = boards_in("plain/Microban.txt")
    fewest = in_parallel(fewest_moves, [(board,) for board in boards])
    proved = [(board, moves) for board, moves in zip(boards, fewest, strict=True) if moves]
    over_fewest("Microban I", *zip(*proved, strict=True), 1.05)
    entries = [
        each
        for pack in bundled_packs()
        for each in pack.read_with_solutions().entries
        if not each.level.tiles
    ]
    pars = [min(verify(each.level, found.text).moves for found in each.recordings) for each in entries]
    worst = over_fewest("Bundled", [str(each.level).splitlines() for each in entries], pars, 1.05)
    report("  the worst", worst, at_most=1.3)


def seconds_twice(board):
    """The times of two hints, 20 moves apart, and of two undos to safety from a wrong push halfway."""
    level, times = Level(board), []

    def timed(solver, question):
        solver.budget.renew(10)
        start, answer = time.perf_counter(), question(solver)
        times.append(time.perf_counter() - start)
        return answer

    solver = Solver(level, SearchBudget())
    line = timed(solver, Solver.solve).score.records
    timed(solver, partial(Solver.solve, after=line[:20]))
    game, rng = Game.after(level, line[: len(line) // 2]), random.Random(1)
    while not diagnose(level, game.boxes, game.player, SearchBudget()):
        game.step(rng.choice(list(Direction)))
    solver = Solver(level, SearchBudget())
    for _ in range(2):
        timed(solver, partial(find_fatal_move, moves=list(game.undo_stack)))
    return times


def asking_again():
    times = in_parallel(seconds_twice, [(board,) for board in boards_in("plain/XSokoban_90.xsb")[:9]])
    for name, first in ("hint", 0), ("undo to safety", 2):
        worst = max(each[first + 1] / each[first] for each in times)
        report(f"XSokoban 1 to 9: a second {name} over the first, at worst", worst, at_most=0.2)


def with_tiles(board, rng):
    """Puts spikes on up to four cells that a solution crosses one way only, so the level can still be won."""
    if not (score := solve(level := Level(board), SearchBudget(work=100_000)).score):
        return None
    ways = defaultdict(set)
    for x, y, dx, dy in score.records:
        for cell in (x, y), (x + dx, y + dy):
            ways[cell].add((dx, dy))
    spikes = {(0, -1): "^", (0, 1): "v", (-1, 0): "<", (1, 0): ">"}
    cells = sorted(cell for cell, each in ways.items() if len(each) == 1 and board[cell[1]][cell[0]] == " ")
    chosen = rng.sample(cells, min(4, len(cells)))
    return (
        chosen and str(level.with_symbols({cell: spikes[ways[cell].pop()] for cell in chosen})).splitlines()
    )


def tiles():
    jobs = [(board, random.Random(1)) for board in boards_in("plain/XSokoban_90.xsb")[::2]]
    solved("XSokoban with spikes", list(filter(None, in_parallel(with_tiles, jobs))), 2)


def moves_saved(name, entry):
    version = versions()[name]
    before = version.verify(version.level(entry["board"]), entry["lurd"])
    return before.moves - version.optimize(before, version.metric.MOVES, version.budget(2)).score.moves


def optimiser():
    then = versions()["then"]
    level = Level(board := boards_in("plain/XSokoban_90.xsb")[0])
    before = verify(level, then.solve(then.level(board), then.budget(10)).score.solution)
    moves = {metric: optimize(level, before, metric, 3).moves for metric in Metric}
    print(f"XSokoban 1 in 3 s, from {before.moves} moves: {moves[Metric.PUSHES]} by pushes")
    report("  by moves", moves[Metric.MOVES], at_most=moves[Metric.PUSHES])
    unproved = [entry for entry in solved_boards() if not entry.get("optimal") and entry["moves"] < 5000]
    long = [entry for entry in unproved if entry["moves"] >= 500]
    for title, entries, target in ("solutions", unproved[::4], 7), ("long solutions", long[::4], 8):
        moves = sum(entry["moves"] for entry in entries)
        then, now = (100 * sum(saved) / moves for saved in then_and_now(moves_saved, entries))
        report(
            f"Moves saved in 2 s on {len(entries)} {title}, in %: {then:.2f} then, now", now, at_least=target
        )


if __name__ == "__main__":
    measures = untouched, studied, xsokoban, work, two_minutes, microban, quick_answers, optimiser
    measures += asking_again, tiles
    parts = {each.__name__: each for each in measures}
    for name in sys.argv[1:] or parts:
        parts[name]()
