"""The solution string: fields joined by `,` and records by `;`, oldest first."""

import re
from collections.abc import Iterable

from puzzle.engine.errors import NotationError, too_many_moves
from puzzle.engine.labels_and_markup import QUOTES, bare_moves
from puzzle.engine.move import Cell, Direction, InternedMoves, Move, fits_a_board, intern_move, mark_pushes
from puzzle.engine.wording import excerpt

# All of Unicode's white space, and the invisible marks that mail and chat use to wrap long words.
_INVISIBLE = [code for code in range(0x3001) if chr(code).isspace()] + [0xAD, 0x200B, 0x2060, 0xFEFF]
_TIDY: dict[int, str | None] = {**dict.fromkeys(_INVISIBLE), ord("\N{MINUS SIGN}"): "-"}
_RECORD = re.compile(",".join(["(-?[0-9]{1,9})"] * 4))


_LETTERS = {each.value: (each.name[0].lower(), each.name[0]) for each in Direction}


def tidy(text: str) -> str:
    """Removes what mail, chat and spreadsheets add to a solution in any notation."""
    return bare_moves(text).translate(_TIDY).rstrip(QUOTES + ";").lstrip(QUOTES)


def is_records(tidied: str) -> bool:
    """Whether the text is meant as a solution string and not as LURD."""
    return "," in tidied or ";" in tidied


def format_records(moves: Iterable[Move]) -> str:
    return ";".join(map(_text_of, moves))


def parse_records(tidied: str, most_moves: int) -> list[Move]:
    if tidied.count(";") >= most_moves:
        raise too_many_moves(most_moves)
    texts = tidied.split(";")
    moves = InternedMoves()
    try:
        moves.extend(map(_record_of, texts))
    except NotationError as error:
        number = len(moves) + 1
        raise NotationError(f"move {number} ({excerpt(texts[number - 1])}): {error}", move=number) from None
    return moves


# Solutions repeat a few records very often, so each is converted once and then looked up.
class _TextByRecord(dict[Move, str]):
    """A cache of each record's text."""

    def __missing__(self, move: Move) -> str:
        text = "{},{},{},{}".format(*move)
        if fits_a_board(move):
            self[move] = text
        return text


class _RecordByText(dict[str, Move]):
    """A cache of parsed records. Looking up a bad text raises `NotationError`."""

    def __missing__(self, text: str) -> Move:
        if not (match := _RECORD.fullmatch(text)):
            raise NotationError(_fault_in(text))
        x, y, dx, dy = map(int, match.groups())
        move = intern_move((x, y, dx, dy))
        if fits_a_board(move):
            self[_text_of(move)] = move
        return move


_text_of = _TextByRecord().__getitem__
_record_of = _RecordByText().__getitem__


def _fault_in(text: str) -> str:
    if not text:
        return "the record is empty"
    if (fields := text.count(",") + 1) != 4:
        return f"a record has the 4 fields x,y,dx,dy, and this has {fields}"
    return "each field must be a whole number of at most 9 digits"


def format_lurd(player: Cell, moves: Iterable[Move]) -> str:
    """Returns a legal line in the community's notation: a letter a move, and a capital for a push."""
    return "".join(_LETTERS[move[2:]][is_push] for move, is_push in mark_pushes(player, moves))
