"""Where found solutions are written: a solutions folder, or a copy of their pack."""

import os
from collections.abc import Mapping
from pathlib import Path

from puzzle.cli.arguments import keep_if_replacing_itself, pack_output_path
from puzzle.cli.output import fail, warn
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted
from puzzle.formats.files import errors_naming_file, write_atomically
from puzzle.formats.pack import Entry, Recording
from puzzle.formats.writing import write_pack
from puzzle.library.packs import PackSource
from puzzle.library.solution_files import SolutionFolder
from puzzle.library.verification import Verdict, judge_stored


class Destination:
    """The folder or pack file that `--output` names. A bad one is refused at once, before the search."""

    def __init__(self, path: Path, source: PackSource, force: bool) -> None:
        self._path, self._source, self._force = path, source, force
        self._is_folder = path.is_dir() or not path.suffix
        if self._is_folder:
            with errors_naming_file(path):
                path.mkdir(parents=True, exist_ok=True)
            if not os.access(path, os.W_OK):
                fail(f"cannot write in the folder {path}")
        else:
            pack_output_path(path, force)

    def write(self, entries: list[Entry], scores: Mapping[int, Score]) -> None:
        written = self._write_files(entries, scores) if self._is_folder else self._write_pack(scores)
        warn(f"Wrote {counted(written, 'new solution')} to {self._path}.")

    def _write_files(self, entries: list[Entry], scores: Mapping[int, Score]) -> int:
        folder = SolutionFolder(self._path)
        written = 0
        for entry in entries:
            score = scores.get(entry.number)
            path = self._path / f"{entry.number}.txt"
            if not score or _has_as_good(judge_stored(entry, folder), score):
                continue
            if path.exists() and not self._force:
                warn(f"Left {path} as it is: add --force to replace it.")
            else:
                write_atomically(path, score.solution.encode(), overwrite=True)
                written += 1
        return written

    def _write_pack(self, scores: Mapping[int, Score]) -> int:
        """Adds the solutions to the pack, read afresh in case it was edited. Returns how many were new."""
        pack = self._source.read_with_solutions()
        written = 0
        by_level = {score.level: score for score in scores.values()}
        for entry in pack.entries:
            score = by_level.get(entry.level) if entry.level else None
            if score and not _has_as_good(judge_stored(entry, None), score):
                entry.recordings.append(Recording.of(score))
                written += 1
        if not written and self._source.is_at(self._path):
            return 0
        keep_if_replacing_itself(self._source, self._path)
        for remark in write_pack(pack, self._path, overwrite=self._force):
            warn(remark)
        return written


def _has_as_good(verdict: Verdict, score: Score) -> bool:
    return any(old.moves <= score.moves and old.pushes <= score.pushes for old in verdict.scores)
