"""Levels solved in a time limit, one core each: python -m tests.benchmarks.solver [microban xsokoban ...]"""

import subprocess
import sys
import time
from multiprocessing import Pool

from puzzle import Level, read_pack, verify
from puzzle.engine.solutions.score import Metric
from puzzle.solver.budget import SearchBudget
from puzzle.solver.optimize import optimize_solution
from puzzle.solver.solve import Status, solve
from tests.benchmarks.measure import report
from tests.corpus import CORPUS, solved_boards
from tests.solver.harness import assert_never_dead

PEAK = """
import re, sys
from puzzle import read_pack
from puzzle.solver.solve import SearchBudget, Metric, solve
level = read_pack(sys.argv[1]).entries[int(sys.argv[2]) - 1].level
megabytes = lambda key: int(re.search(key + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
before = megabytes("VmRSS")
metric = Metric(sys.argv[3]) if sys.argv[3] else None
assert solve(level, SearchBudget(100, 50), metric).ran_out_of == "memory"
print(megabytes("VmHWM") - before)
"""


def in_parallel(work, jobs):
    with Pool(2) as pool:
        return pool.starmap(work, jobs, 1)


def is_solved(level, seconds):
    status = solve(level, SearchBudget(seconds)).status
    assert status is not Status.UNSOLVABLE
    return status is Status.SOLVED


def solved(names, seconds, at_least):
    entries = [entry for name in names for entry in read_pack(CORPUS / "plain" / name).entries]
    results = in_parallel(is_solved, [(entry.level, seconds) for entry in entries])
    report(f"{', '.join(names)} at {seconds} s, of {len(entries)}", sum(results), at_least=at_least)
    print(
        "  gave up on", *(entry.number for entry, result in zip(entries, results, strict=True) if not result)
    )


def microban():
    solved(["Microban.txt"], 1, 152)
    solved(["Microban.txt"], 10, 154)
    solved([f"Microban {part}.txt" for part in ("II", "III", "IV")], 10, 310)


def xsokoban():
    solved(["XSokoban_90.xsb"], 10, 25)


def agrees(entry):
    metric = Metric(entry["optimal"].split("-")[0])
    score = solve(Level(entry["board"]), SearchBudget(5), metric).score
    return score and getattr(score, metric) == entry[metric]


def optimal():
    results = in_parallel(agrees, [(entry,) for entry in solved_boards() if entry.get("optimal")])
    print(f"proved within 5 s: {len(results) - results.count(None)} of {len(results)}")
    report("  minimums that differ from the corpus's", results.count(False), at_most=0)


def soundness():
    in_parallel(assert_never_dead, [(entry, 200) for entry in solved_boards()])
    print(f"called dead: none of {sum(entry['pushes'] for entry in solved_boards()):,} positions")


def gain(entry):
    before = verify(Level(entry["board"]), entry["lurd"])
    return before.moves, optimize_solution(before, Metric.MOVES, SearchBudget(2)).score.moves


def optimiser():
    entries = [entry for entry in solved_boards() if not entry.get("optimal") and entry["moves"] < 5000][::4]
    results = in_parallel(gain, [(entry,) for entry in entries])
    before, after = map(sum, zip(*results, strict=True))
    print(f"shortened in 2 s: {sum(a > b for a, b in results)} of {len(results)}; moves {before} to {after}")


def budgets():
    huge, hard = CORPUS / "dialects" / "Aeternus.xsb", CORPUS / "plain" / "XSokoban_90.xsb"
    hall = Level.from_text("200#|#198-#|#-@196-#|40(#--$.194-#|)156(#198-#|)200#")
    for name, level in ("Aeternus", read_pack(huge).entries[0].level), ("an open 200 by 200 board", hall):
        start = time.perf_counter()
        solve(level, SearchBudget(2))
        report(f"{name}: time taken over time allowed", (time.perf_counter() - start) / 2, at_most=1.25)
    for path, number, metric in (huge, 1, ""), (hard, 29, ""), (hard, 29, "moves"):
        peak = float(subprocess.check_output([sys.executable, "-c", PEAK, path, str(number), metric]))
        report(f"{path.name} {number} {metric}: memory used over memory allowed", peak / 50, at_most=1)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (microban, xsokoban, optimal, soundness, optimiser, budgets)}
    for name in sys.argv[1:] or parts:
        parts[name]()
