"""The solver beside that of version 0.1.0: python -m tests.benchmarks.solver [xsokoban microban ...]"""

import math
import sys
import time
from functools import cache
from types import SimpleNamespace

from puzzle import Level, read_pack, verify
from puzzle.engine.solutions.score import Metric
from puzzle.library.packs import bundled_packs
from puzzle.solver.budget import SearchBudget
from puzzle.solver.optimize import optimize_solution
from puzzle.solver.solve import solve
from tests.benchmarks.measure import in_parallel, report
from tests.benchmarks.revision import modules_at
from tests.corpus import CORPUS, solved_boards


def first_release():
    names = "puzzle", "puzzle.solver.solve", "puzzle.solver.optimiser"
    engine, solver, optimiser = modules_at("55f3dc2", *names)
    return SimpleNamespace(
        level=engine.Level,
        verify=engine.verify,
        solve=solver.solve,
        budget=solver.Meter,
        optimize=lambda score, budget: optimiser.optimise(score, optimiser.Metric.MOVES, budget),
    )


@cache
def versions():
    now = SimpleNamespace(
        level=Level,
        verify=verify,
        solve=solve,
        budget=SearchBudget,
        optimize=lambda score, budget: optimize_solution(score, Metric.MOVES, budget),
    )
    return {"then": first_release(), "now": now}


def boards_in(*paths):
    entries = (entry for path in paths for entry in read_pack(CORPUS / path).entries)
    return [str(entry.level).splitlines() for entry in entries if entry.level]


def then_and_now(work, cases, *arguments):
    """The versions take turns on each case, so that a busy moment hits both alike."""
    results = in_parallel(work, [(name, case, *arguments) for case in cases for name in versions()])
    return results[::2], results[1::2]


def moves_and_seconds(name, board, seconds, work=math.inf):
    version, start = versions()[name], time.perf_counter()
    answer = version.solve(version.level(board), version.budget(seconds, work=work))
    assert answer.status != "unsolvable", board
    return answer.score and answer.score.moves, time.perf_counter() - start


def solved(title, boards, seconds=math.inf, work=math.inf):
    runs = then_and_now(moves_and_seconds, boards, seconds, work)
    then, now = (sum(bool(moves) for moves, _ in run) for run in runs)
    limit = f"{seconds} s" if seconds < math.inf else f"{work:,} units of work"
    print(f"{title} at {limit}, of {len(boards)}: {then} then, {now} now")
    return then, now


def xsokoban():
    then, now = solved("XSokoban", boards_in("plain/XSokoban_90.xsb"), 5)
    report("  now over then", now / then, at_least=1.5)


def work():
    for units, target in (80_000, 55), (400_000, 72):
        report(
            "  now", solved("XSokoban", boards_in("plain/XSokoban_90.xsb"), work=units)[1], at_least=target
        )


def other_styles():
    """Every sixth distinct level with 10 to 40 boxes, less those of XSokoban."""
    paths = sorted([*CORPUS.glob("slc/*.slc"), *CORPUS.glob("sok/*.sok")])
    known = {Level(board).id for board in boards_in("plain/XSokoban_90.xsb")}
    levels = {level.id: level for level in map(Level, boards_in(*paths)) if 10 <= len(level.boxes) <= 40}
    boards = [str(level).splitlines() for level in levels.values() if level.id not in known][::6]
    then, now = solved("Large levels of other styles", boards, 2)
    report("  now over then", now / then, at_least=1.25)


def microban():
    report("  now", solved("Microban I", boards_in("plain/Microban.txt"), 1)[1], at_least=155)
    boards = boards_in(*(f"plain/Microban {part}.txt" for part in ("II", "III", "IV")))
    report("  now", solved("Microban II to IV", boards, 10)[1], at_least=329)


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
    worst = over_fewest("Bundled", [str(each.level).splitlines() for each in entries], pars, 1.1)
    report("  the worst", worst, at_most=1.3)


def moves_saved(name, entry):
    version = versions()[name]
    before = version.verify(version.level(entry["board"]), entry["lurd"])
    return before.moves - version.optimize(before, version.budget(2)).score.moves


def optimiser():
    unproved = [entry for entry in solved_boards() if not entry.get("optimal") and entry["moves"] < 5000]
    long = [entry for entry in unproved if entry["moves"] >= 500]
    for title, entries, target in ("solutions", unproved[::4], 7), ("long solutions", long[::4], 8):
        moves = sum(entry["moves"] for entry in entries)
        then, now = (100 * sum(saved) / moves for saved in then_and_now(moves_saved, entries))
        report(
            f"Moves saved in 2 s on {len(entries)} {title}, in %: {then:.2f} then, now", now, at_least=target
        )


if __name__ == "__main__":
    parts = {
        each.__name__: each for each in (xsokoban, work, other_styles, microban, quick_answers, optimiser)
    }
    for name in sys.argv[1:] or parts:
        parts[name]()
