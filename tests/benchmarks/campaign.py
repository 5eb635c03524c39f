"""The bundled packs' profile, in solutions with the fewest pushes: python -m tests.benchmarks.campaign"""

from statistics import median, quantiles

from puzzle.engine.solutions.score import Metric
from puzzle.library.packs import bundled_packs
from puzzle.solver.budget import SearchBudget
from puzzle.solver.optimize import optimize_solution
from tests.benchmarks.measure import report


def best(entry, metric):
    score, is_optimal = optimize_solution(entry.par, metric, SearchBudget())
    assert is_optimal, entry.title
    return score


def spread(values):
    tenths = quantiles(values, n=10, method="inclusive")
    return " / ".join(f"{value:.0f}" for value in (tenths[0], tenths[4], tenths[8]))


def describe(name, scores):
    columns = {
        "boxes": [len(score.level.boxes) for score in scores],
        "width": [score.level.width for score in scores],
        "pushes": [score.pushes for score in scores],
        "box changes": [score.box_changes for score in scores],
    }
    print(f"{name}, {len(scores)} levels:", ", ".join(f"{what} {spread(of)}" for what, of in columns.items()))


if __name__ == "__main__":
    print("10th percentile / median / 90th")
    packs = {source.name: source.read_with_solutions().entries for source in bundled_packs()}
    profiles = {name: [best(entry, Metric.PUSHES) for entry in entries] for name, entries in packs.items()}
    for name, scores in profiles.items():
        describe(name, scores)
    campaign = [score for name, scores in profiles.items() if name != "tutorial" for score in scores]
    describe("all but the tutorial", campaign)
    report("median pushes", median(score.pushes for score in campaign), at_least=20)
    report("median box changes", median(score.box_changes for score in campaign), at_least=9)
    beaten = [best(each, Metric.MOVES).moves < each.par.moves for pack in packs.values() for each in pack]
    report("pars that can be beaten", sum(beaten), at_most=0)
