"""Keeping moves out of the tips and descriptions that a server shows."""

import re

from puzzle.engine.wording import printable
from puzzle.formats.text.blocks import is_mistyped_moves

_GAP = "\u2026"
_LABELLED = re.compile(r"\bsolution\b[^a-z:=\n]{0,20}(?:\([^)\n]{0,40}\) ?)?[:=].*", re.IGNORECASE)
_RECORDS = re.compile(r"(?<![0-9])[0-9]++, ?[0-9]++(?:, ?-?[01]){2}(?![0-9])(?:[-0-9,;\s]*[0-9])?")
_MOVE_WORD = r"(?=[0-9()*]*+[lurd])[lurd0-9()*]++(?![^\W_])"
_LETTERS = re.compile(rf"(?<![^\W_])(?<![()*]){_MOVE_WORD}(?:[\s,;>-]{{1,4}}+{_MOVE_WORD})*+", re.IGNORECASE)
_LONG_WORD = re.compile(r"\w{8,}")
_REAL_WORDS = frozenset({"dud", "dull", "lull", "LURD", "URL", "url", "Dud", "Dull", "Lull", "Dr", "Du"})
_NUMBERING = re.compile(r"[0-9]+(?:rd|[a-z])")  # as in "3rd" and "10d"
_FEWEST_MOVES = 3


def without_moves(text: str) -> str:
    """Returns the text with "…" for all that looks like moves, valid or not, or follows "Solution:"."""
    text = "\n".join(map(printable, text.splitlines()))
    text = _RECORDS.sub(_GAP, _LABELLED.sub(_GAP, text))
    text = _LONG_WORD.sub(lambda word: _GAP if is_mistyped_moves(word[0]) else word[0], text)
    text = _LETTERS.sub(lambda run: _GAP if _are_moves(run[0]) else run[0], text)
    return text.strip() if text.strip(f"{_GAP} \n") else ""


def _are_moves(run: str) -> bool:
    is_prose = all(word in _REAL_WORDS or _NUMBERING.fullmatch(word) for word in re.findall(r"[^\W_]+", run))
    return not is_prose and len(re.sub(r"[\W_]", "", run)) >= _FEWEST_MOVES
