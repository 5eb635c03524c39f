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


def engine_at(commit, folder):
    archive = subprocess.run(["git", "archive", commit, "puzzle"], check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    others = {name: module for name, module in sys.modules.items() if name.partition(".")[0] != "puzzle"}
    with patch.dict(sys.modules, others, clear=True), patch.object(sys, "path", [folder, *sys.path]):
        earlier = importlib.import_module("puzzle")
        assert earlier.__file__.startswith(folder)
        return earlier.Level, earlier.verify


def verify_all(verify, cases):
    return [(score.level.id, score.moves, score.pushes) for score in (verify(*case) for case in cases)]


if __name__ == "__main__":
    entries = solved_boards()
    strings = [puzzle.verify(puzzle.Level(entry["board"]), entry["lurd"]).solution for entry in entries]
    with tempfile.TemporaryDirectory() as folder:
        engines = [engine_at(sys.argv[1], folder), (puzzle.Level, puzzle.verify)]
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
