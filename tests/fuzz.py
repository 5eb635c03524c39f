"""Coverage-guided fuzzing of the two readers. docs/development.md has the command."""

import sys

import atheris

with atheris.instrument_imports(include=["puzzle"]):
    from puzzle import PuzzleError, verify
    from puzzle.engine.limits import ReplayLimits
    from puzzle.formats.reading import parse_pack
    from puzzle.formats.slc import write_slc
    from puzzle.formats.text.writer import write_text_pack
    from tests.boards import TWO_BOXES
    from tests.formats.oracle import assert_recordings_are_sorted_rightly

# A legal line of two million moves only slows the search down.
ReplayLimits.__new__.__defaults__ = (2_000, 2_000)


def playable_ids(pack):
    return [entry.level.id for entry in pack.entries if entry.level]


def pack(data):
    try:
        read = parse_pack(data)
    except PuzzleError:
        return
    for entry in read.entries:
        assert all("\x1b" not in text for text in [entry.title, *entry.problems])
        assert_recordings_are_sorted_rightly(entry)
    if playable_ids(read):
        for write in (write_text_pack, write_slc):
            assert set(playable_ids(parse_pack(write(read)))) >= set(playable_ids(read))


def solution(data):
    try:
        score = verify(TWO_BOXES, data.decode("utf-8", "replace"))
    except PuzzleError:
        return
    assert verify(TWO_BOXES, score.solution).records == score.records


if __name__ == "__main__":
    target = {"pack": pack, "solution": solution}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
