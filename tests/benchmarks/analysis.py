"""The cost of analysis, and its difficulties: python -m tests.benchmarks.analysis [cost difficulty]"""

import sys
import time
from statistics import correlation

from puzzle import Level, analyze, read_pack, solve
from puzzle.solver.analysis.analyze import analyses
from puzzle.solver.analysis.difficulty import difficulty as estimate
from puzzle.solver.analysis.difficulty import group_changes
from puzzle.solver.budget import SearchBudget
from tests.benchmarks.measure import in_parallel, report
from tests.corpus import CORPUS

PACKS = [CORPUS / "plain" / f"Microban{each}.txt" for each in ("", " II", " III", " IV")]
# Their authors say that these rise in difficulty.
GRADED = [CORPUS / "slc" / "Novoban.slc", CORPUS / "slc" / "bagatelle.slc"]
MEASURES = {
    "estimate": estimate,
    "moves": lambda score: score.moves,
    "pushes": lambda score: score.pushes,
    "box changes": lambda score: score.box_changes,
    "group changes": group_changes,
}


def both_timed(number):
    level, start = read_pack(PACKS[0]).entries[number].level, time.perf_counter()
    is_solved = solve(level, optimal="pushes").status == "solved"
    middle, found = time.perf_counter(), analyze(level)
    is_whole = all(value is not None for name, value in vars(found).items() if name != "shortcut_parts_at")
    return middle - start, time.perf_counter() - middle, is_solved, found.spare_floor is not None, is_whole


def cost():
    results = in_parallel(both_timed, [(number,) for number in range(155)])
    solving, analysing, solved, spare, whole = map(sum, zip(*results, strict=True))
    print(f"Microban I: {solved} proved in {solving:.0f} s, and {whole} wholly analysed in {analysing:.0f} s")
    print(f"  with their spare floor: {spare}")
    report("  analysing over proving the fewest pushes", analysing / solving, at_most=5)


def measured(rows):
    for found in analyses(Level(rows), SearchBudget(work=60_000)):
        if found.fewest_pushes:
            break
    return found.score and [measure(found.score) for measure in MEASURES.values()]


def ranks(values):
    """Equal values share the mean of their places."""
    ordered = sorted(values)
    return [ordered.index(each) + ordered.count(each) / 2 for each in values]


def difficulty():
    for name in [*GRADED, *PACKS]:
        pack = read_pack(name)
        rows = list(filter(None, in_parallel(measured, [(entry.level.rows,) for entry in pack.entries])))
        agreement = (correlation(ranks(each), range(len(rows))) for each in zip(*rows, strict=True))
        figures = ", ".join(f"{each} {value:.2f}" for each, value in zip(MEASURES, agreement, strict=True))
        print(f"{pack.title}, {len(rows)} of {len(pack.entries)} solved: {figures}")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["cost", "difficulty"]:
        globals()[name]()
