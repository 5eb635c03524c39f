"""Keeping a level's moves out of the texts that a server shows with it.

Whatever could be moves is replayed from the level's start. Since "Ruud" and "dull" are legal on many boards,
what is spelt like a word must be a whole solution, or go on for longer than a word does.
"""

import re
from collections.abc import Callable, Sequence

from puzzle.engine.errors import NotSolvedError, PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_SUBMITTED_MOVES, ReplayLimits
from puzzle.engine.solutions.lurd import parse_lurd
from puzzle.engine.solutions.replay import verify_within
from puzzle.engine.wording import printable
from puzzle.formats.text.blocks import is_mistyped_moves

_GAP = "\u2026"
_RECORD = r"[0-9]++, ?[0-9]++(?:, ?-?[01]){2}(?![0-9])"
_RECORDS = re.compile(rf"(?<![0-9]){_RECORD}(?:[-0-9,;\s]*[0-9])?")
_MOVE_WORD = r"(?=[0-9()*]*+[lurd])[lurd0-9()*]++(?![^\W_])"
_LETTERS = re.compile(rf"(?<![^\W_])(?<![()*]){_MOVE_WORD}(?:[\s,;>-]{{1,4}}+{_MOVE_WORD})*+", re.IGNORECASE)
_WORD = re.compile(r"[\w()*]+")
_LONG_WORD = re.compile(r"[^\W_]{8,}")
_LIKE_A_WORD = re.compile(r"[(*]*[0-9]*(?:[LURD]?[lurd]{0,4}|[LURD]{1,4})[)*]*")
_LAST_NAME = re.compile(r"[\s,;]+[LURD][lurd]{2,3}$")
_OPENING = 12  # this many legal moves are no accident, so no more are replayed
_BUDGET = ReplayLimits(moves=3_000, searched_cells=3_000)
_MOST_TRIES = 300


def without_moves(text: str, levels: Sequence[Level]) -> str:
    """Returns the text with "…" for the moves in it that replay on any of the levels."""
    verdicts: dict[tuple[str, bool], bool] = {}

    def replays(opening: str, is_word: bool = False) -> bool:
        if len(opening) < 2:
            return False
        if (opening, is_word) not in verdicts:
            if len(verdicts) >= _MOST_TRIES:  # no prose has so many, and each costs a replay on every level
                return True
            verdicts[opening, is_word] = any(_replays(level, opening, is_word) for level in levels)
        return verdicts[opening, is_word]

    def records(run: re.Match[str]) -> str:
        return _GAP if replays(";".join(re.findall(_RECORD, run[0])[:_OPENING])) else run[0]

    def mistyped(word: re.Match[str]) -> str:
        before_the_slip = re.split("[^lurdLURD]", word[0])[0]
        is_slip = is_mistyped_moves(word[0]) and before_the_slip != word[0]
        return _GAP if is_slip and replays(_opening(before_the_slip)) else word[0]

    text = "\n".join(map(printable, text.splitlines()))
    text = _LONG_WORD.sub(mistyped, _RECORDS.sub(records, text))
    return _LETTERS.sub(lambda run: _from_its_moves_on(run[0], replays), text).strip()


def _from_its_moves_on(run: str, replays: Callable[[str, bool], bool]) -> str:
    """Hides a run of words in move letters from the first that begins moves, alone or with the next."""
    words = list(_WORD.finditer(run))
    texts = [word[0] for word in words]
    for index, first in enumerate(words):
        for some in (texts[index : index + 1], texts[index : index + _OPENING]):
            if replays(_opening("".join(some)), all(map(_LIKE_A_WORD.fullmatch, some))):
                name = _LAST_NAME.search(run, first.end())  # such as the "Url" that starts the next line
                return run[: first.start()] + _GAP + (name[0] if name else "")
    return run


def _opening(letters: str) -> str:
    """Returns the first moves of some LURD, which may have the sentence's brackets and stars on it."""
    for marks in (r"[*]", r"^\(+|[*]", r"[*]|\)$", r"[()*]"):
        try:
            return parse_lurd(re.sub(marks, "", letters), MAX_SUBMITTED_MOVES)[0][:_OPENING]
        except PuzzleError:
            continue
    return ""


def _replays(level: Level, opening: str, is_word: bool) -> bool:
    try:
        score = verify_within(level, opening, _BUDGET)
    except NotSolvedError:
        return len(opening) >= (_OPENING if is_word else 3)
    except PuzzleError as error:
        return error.code == "limit"  # pushes whose walks are long
    return not (is_word and score.extra_moves)
