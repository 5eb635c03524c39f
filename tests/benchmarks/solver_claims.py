"""The solver's proofs and budgets: python -m tests.benchmarks.solver_claims [optimal soundness budgets]"""

import subprocess
import sys
import time

from puzzle import Level, read_pack
from puzzle.engine.solutions.score import Metric
from puzzle.solver.budget import SearchBudget
from puzzle.solver.solve import solve
from tests.benchmarks.measure import in_parallel, report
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


def agrees(entry):
    metric = Metric(entry["optimal"].split("-")[0])
    score = solve(Level(entry["board"]), SearchBudget(5), metric).score
    return score and getattr(score, metric) == entry[metric]


def optimal():
    results = in_parallel(agrees, [(entry,) for entry in solved_boards() if entry.get("optimal")])
    print(f"proved within 5 s: {len(results) - results.count(None)} of {len(results)}")
    report("  minimums that differ from the corpus's", results.count(False), at_most=0)


def soundness():
    # Learning patterns at every wrong turning takes too long on the longest solutions.
    jobs = [(entry, 200, entry["pushes"] < 1000) for entry in solved_boards()]
    fences = in_parallel(assert_never_dead, jobs)
    print(f"fences put first: {sum(fences):,}, each opened as foretold")
    print(f"called dead: none of {sum(entry['pushes'] for entry in solved_boards()):,} positions")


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
    parts = {part.__name__: part for part in (optimal, soundness, budgets)}
    for name in sys.argv[1:] or parts:
        parts[name]()
