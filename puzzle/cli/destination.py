"""Where found solutions are written: a solutions folder, or their pack's file or a copy of it."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from puzzle.cli.arguments import pack_output_path
from puzzle.cli.output import fail, warn
from puzzle.engine.errors import PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted
from puzzle.formats.files import errors_naming_file, read_text, replace_file, write_atomically
from puzzle.formats.pack import Entry, Recording
from puzzle.formats.saving.original import Original
from puzzle.library.packs import PackSource
from puzzle.verifying.repair import is_broken, replacement
from puzzle.verifying.solution_files import SolutionFolder
from puzzle.verifying.verdicts import Verdict, judge_stored

Scores = Mapping[Level | None, Score]


class Destination:
    """The folder or pack file that `--output` names. A bad one is refused at once, before the search.

    If it `repairs`, the found solutions take the place of broken ones. Otherwise they are added.
    """

    def __init__(self, path: Path, source: PackSource, force: bool, *, repairs: bool = False) -> None:
        self._path, self._source, self._repairs = path, source, repairs
        is_in_place = path.is_file() and source.is_at(path)
        self._force = force or (repairs and is_in_place)
        self.folder = None
        if path.is_dir() or not (path.suffix or is_in_place):
            with errors_naming_file(path):
                path.mkdir(parents=True, exist_ok=True)
            if not os.access(path, os.W_OK):
                fail(f"cannot write in the folder {path}")
            self.folder = SolutionFolder(path)
        else:
            pack_output_path(path, self._force)

    def judge(self, entry: Entry, *, strict: bool = False) -> Verdict:
        """Judges the solutions that the level has here already."""
        return judge_stored(entry, self.folder, strict=strict)

    def write(self, entries: list[Entry], found: Iterable[Score]) -> None:
        scores: Scores = {score.level: score for score in found}
        if not self.folder:
            written = self._write_pack(scores)
        else:
            change = partial(_repair_files, self.folder) if self._repairs else self._add_file
            written = sum(change(entry, scores[entry.level]) for entry in entries if entry.level in scores)
        if self._repairs:
            warn(f"Replaced {counted(written, 'broken solution')} in {self._path}.")
        else:
            warn(f"Wrote {counted(written, 'new solution')} to {self._path}.")

    def _is_new(self, entry: Entry, score: Score) -> bool:
        return not any(
            old.moves <= score.moves and old.pushes <= score.pushes for old in self.judge(entry).scores
        )

    def _add_file(self, entry: Entry, score: Score) -> int:
        path = self._path / f"{entry.number}.txt"
        if not self._is_new(entry, score):
            return 0
        if path.exists() and not self._force:
            warn(f"Left {path} as it is: add --force to replace it.")
            return 0
        warn(*replace_file(path, score.solution.encode(), overwrite=True))
        return 1

    def _write_pack(self, scores: Scores) -> int:
        """Updates the pack, read afresh in case it was edited. Returns how many solutions were written."""
        original = Original(self._source.path, self._source.encoding)
        entries = [replace(entry, recordings=list(entry.recordings)) for entry in original.pack.entries]
        self._source.add_solutions(entries)
        change = _repair_recordings if self._repairs else self._add_recording
        written = sum(change(entry, scores[entry.level]) for entry in entries if entry.level in scores)
        is_in_place = self._source.is_at(self._path)
        if written or not is_in_place:
            update = original.update(replace(original.pack, entries=entries), original.levels, self._path)
            warn(*update.remarks, *update.rewrites)
            if is_in_place and not (self._repairs or update.rewrites):  # lines are only added
                write_atomically(self._path, update.data, overwrite=True)
            else:
                warn(*replace_file(self._path, update.data, overwrite=self._force))
        return written

    def _add_recording(self, entry: Entry, score: Score) -> int:
        if not self._is_new(entry, score):
            return 0
        entry.recordings.append(Recording.of(score))
        return 1


def _repair_recordings(entry: Entry, score: Score) -> int:
    broken = [
        index
        for index, each in enumerate(entry.recordings)
        if entry.is_solution(each) and is_broken(score.level, each)
    ]
    for index in broken:
        entry.recordings[index] = replacement(entry.recordings[index], score)
    return len(broken)


def _repair_files(folder: SolutionFolder, entry: Entry, score: Score) -> int:
    written = 0
    for path in folder.files_for(entry):
        try:
            old = Recording(read_text(path))
        except PuzzleError as error:
            warn(f"Left as it is: {error}")
            continue
        if is_broken(score.level, old):
            warn(*replace_file(path, replacement(old, score).text.encode(), overwrite=True))
            written += 1
    return written
