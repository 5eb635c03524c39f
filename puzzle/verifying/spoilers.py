"""Keeping a level's moves out of the texts that a server shows with it.

Whatever could be moves is replayed from the level's start. Since "Ruud" and "dull" are legal on many boards,
what is spelt like a word must be a whole solution, or go on for longer than a word does.
"""

import re
from collections.abc import Callable, Sequence

from puzzle.engine.errors import PuzzleError
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_SUBMITTED_MOVES
from puzzle.engine.move import STEPS
from puzzle.engine.refusals import explain_refusal
from puzzle.engine.solutions.lurd import DIRECTIONS, parse_lurd
from puzzle.engine.wording import printable
from puzzle.formats.text.blocks import is_mistyped_moves

_GAP = "\u2026"
_RECORD = r"([0-9]{1,3}), ?([0-9]{1,3}), ?(-?[01]), ?(-?[01])(?![0-9])"
_RECORDS = re.compile(rf"(?<![0-9]){_RECORD}(?:[-0-9,;\s]*[0-9])?")
_MOVE_WORD = r"(?=[0-9()*]*+[lurd])[lurd0-9()*]++(?![^\W_])"
_LETTERS = re.compile(rf"(?<![^\W_])(?<![()*]){_MOVE_WORD}(?:[\s,;>-]{{1,4}}+{_MOVE_WORD})*+", re.IGNORECASE)
_WORD = re.compile(r"[\w()*]+")
_LONG_WORD = re.compile(r"[^\W_]{8,}")
_LIKE_A_WORD = re.compile(r"[(*]*[0-9]*(?:[LURD]?[lurd]{0,4}|[LURD]{1,4})[)*]*")
_LAST_NAME = re.compile(r"[\s,;]+[LURD][lurd]{2,3}$")
_OPENING = 12  # this many legal moves are no accident, so no more are replayed
_MOST_TRIES = 300


def without_moves(text: str, levels: Sequence[Level]) -> str:
    """Returns the text with "…" for the moves in it that replay on any of the levels."""
    games = [Game(level) for level in levels]
    verdicts: dict[tuple[str, bool], bool] = {}

    def replays(opening: str, is_word: bool = False) -> bool:
        if len(opening) < 2:
            return False
        if (opening, is_word) not in verdicts:
            if len(verdicts) >= _MOST_TRIES:  # no prose has so many, and each costs a replay on every level
                return True
            verdicts[opening, is_word] = any(_replays(game, opening, is_word) for game in games)
        return verdicts[opening, is_word]

    def records(run: re.Match[str]) -> str:
        x, y, dx, dy = map(int, run.groups())  # no prose looks like this, so the first move decides
        is_move = (dx, dy) in STEPS and not all(explain_refusal(game, (x, y, dx, dy)) for game in games)
        return _GAP if is_move else run[0]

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


def _replays(game: Game, opening: str, is_word: bool) -> bool:
    game.seek(0)
    is_legal = all(game.step(DIRECTIONS[letter]) for letter in opening)
    if is_word:
        return is_legal and (game.solved or game.moves == _OPENING)
    return game.solved or (is_legal and game.moves >= 3)
