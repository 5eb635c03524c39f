"""Verification beside an earlier commit's, in one process: python -m tests.benchmarks.revision COMMIT"""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from unittest.mock import patch

import puzzle
from tests.benchmarks.measure import best_seconds, report
from tests.corpus import solved_boards


def modules_at(commit, *names):
    """Imports modules as they were at a commit, and leaves today's in place."""
    archive = subprocess.run(["git", "archive", commit, "puzzle"], check=True, capture_output=True).stdout
    others = {name: module for name, module in sys.modules.items() if name.partition(".")[0] != "puzzle"}
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        with patch.dict(sys.modules, others, clear=True), patch.object(sys, "path", [folder, *sys.path]):
            modules = list(map(importlib.import_module, names))
    assert all(module.__file__.startswith(folder) for module in modules)
    return modules


def verify_all(verify, cases):
    return [(score.level.id, score.moves, score.pushes) for score in (verify(*case) for case in cases)]


if __name__ == "__main__":
    entries = solved_boards()
    strings = [puzzle.verify(puzzle.Level(entry["board"]), entry["lurd"]).solution for entry in entries]
    engines = [(each.Level, each.verify) for each in (*modules_at(sys.argv[1], "puzzle"), puzzle)]
    for name, longest in (("all solutions", 10**9), ("without the four long ones", 100_000)):
        chosen = [
            (e["board"], text) for e, text in zip(entries, strings, strict=True) if e["moves"] < longest
        ]
        works = [
            partial(verify_all, verify, [(level(board), text) for board, text in chosen])
            for level, verify in engines
        ]
        assert works[0]() == works[1]()
        then, now = best_seconds(*works, rounds=15)
        report(f"{name}, time now over time then", now / then, at_most=1.05)
