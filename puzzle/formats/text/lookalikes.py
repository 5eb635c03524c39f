"""Finding text that looks like a board but was not read as one, such as rows in quotes or other symbols."""

import re

from puzzle.engine.symbols import BOX, PLAYER, WALL
from puzzle.formats.text.blocks import Block, BlockKind
from puzzle.formats.text.titles import BlocksBetweenBoards

_WALL_RUN = re.compile(r"([^-=_*~.,\s])[ ,]?\1[ ,]?\1")
_WORD = re.compile(r" [A-Za-z]{3}")
_FEWEST_ROWS = 3


def unread_boards(gap: BlocksBetweenBoards) -> list[Block]:
    """Returns the first line of each stretch of text that looks like a board."""
    found = []
    index = 0
    while index < len(gap):
        rows = _rows_from(gap, index)
        is_one_line_board = gap[index].kind is BlockKind.TEXT and _holds_a_whole_board(gap[index].text)
        if is_one_line_board or (len(rows) >= _FEWEST_ROWS and "".join(rows).strip()):
            found.append(gap[index])
        index += max(1, len(rows))
    return found


def _holds_a_whole_board(text: str) -> bool:
    return text.count(WALL * 3) >= 2 and PLAYER in text and BOX in text


def _rows_from(gap: BlocksBetweenBoards, start: int) -> list[str]:
    """What lies between the walls of each row, if a wall starts here. A word means that it is a banner."""
    rows: list[str] = []
    if wall := _WALL_RUN.search(gap[start].text):
        for index in range(start, len(gap)):
            block = gap[index]
            inside = block.text.split(wall[1])[1:-1]
            is_much_of_the_line = 4 * (len(wall[1].join(inside)) + 2) >= len(block.text)
            if not (block.kind is BlockKind.TEXT and inside and is_much_of_the_line) or any(
                map(_WORD.search, inside)
            ):
                break
            rows.append("".join(inside))
    return rows
