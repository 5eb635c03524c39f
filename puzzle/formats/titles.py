"""Which line of a text pack is a title. Position decides, and files differ in where they put it."""

import re
from enum import Enum, auto

from puzzle.formats.blocks import Block, Kind

# Only known keys count, since a title may well read "Level 1: The start".
_KEY = re.compile(
    r"(title|collection|author|tip|game|copyright|comment(?:[-_ ]?end)?|description|date(?: created"
    r"| of last change)?|e-?mail|web ?site|homepage|url|id|difficulty|view|time|solver|optimizer|optimality"
    r"|(?:own )?solution(?: name| comment(?: end)?)?|boxorder|goalorder)\s*:(.*)",
    re.IGNORECASE,
)

Gap = list[Block]
"""All that stands between two boards, or between a board and an end of the file."""


class Layout(Enum):
    USUAL = auto()  # a title line above each board, or `Title:` below it
    LINE_BELOW = auto()  # a `;` line touching the bottom row
    KEYS_ABOVE = auto()  # `Title:` above each board


def key_and_value(text: str) -> tuple[str, str]:
    match = _KEY.fullmatch(text)
    return (match[1].lower(), match[2].strip()) if match else ("", text)


def key_of(block: Block) -> str:
    return key_and_value(block.text)[0] if block.kind is Kind.TEXT else ""


def could_be_title(block: Block) -> bool:
    return block.kind is Kind.TEXT and not key_of(block) and bool(block.text.strip("-=_*#~ "))


def title_above(gap: Gap, touches_next: bool, *, follows_something: bool = True) -> int | None:
    """The index of the gap's last line of text, if it is the title of what comes next."""
    for index in reversed(range(len(gap))):
        block = gap[index]
        if could_be_title(block):
            ends_notes = follows_something and index > 0 and all(b.touches_above for b in gap[: index + 1])
            return None if ends_notes and not touches_next else index
        is_ruler = block.kind is Kind.TEXT and not key_of(block)
        # A heading such as "; 1" may have "; Author: ..." under it.
        is_heading_key = key_of(block) and index > 0 and block.touches_above and _is_remark(block)
        if not (is_ruler or is_heading_key):
            return None
    return None


def starts_with_title(gap: Gap) -> bool:
    return bool(gap) and gap[0].touches_above and _is_remark(gap[0]) and could_be_title(gap[0])


def paragraph_start(gap: Gap, index: int) -> int | None:
    """Where the paragraph that holds `gap[index]` starts. None if it hangs from the board above."""
    return next((start for start in range(index, -1, -1) if not gap[start].touches_above), None)


def keyed_heading(gap: Gap, board: Block) -> int | None:
    """Where a paragraph with keys starts that touches this board and not the one above."""
    start = paragraph_start(gap, len(gap) - 1) if board.touches_above else None
    if board.touches_above and gap and gap[0].number == 1:
        start = start or 0  # there is no board above
    paragraph = [] if start is None else gap[start:]
    is_heading = any(map(key_of, paragraph)) and all(block.kind is not Kind.MOVES for block in paragraph)
    return start if is_heading else None


def last_title_key(gap: Gap) -> int | None:
    return next((index for index in reversed(range(len(gap))) if key_of(gap[index]) == "title"), None)


def layout_of(boards: list[Block], gaps: list[Gap]) -> Layout:
    """`gaps[n]` is above `boards[n]`, and the last gap ends the file."""
    if len(boards) > 1 and _has_keys_above(boards, gaps):
        return Layout.KEYS_ABOVE
    votes_for_below = int(starts_with_title(gaps[-1])) or -1
    for board, gap in zip(boards[1:], gaps[1:], strict=False):
        has_own_heading = (
            bool(gap) and could_be_title(gap[-1]) and paragraph_start(gap, len(gap) - 1) is not None
        )
        if has_own_heading or not starts_with_title(gap):
            votes_for_below -= 1
        elif not board.touches_above:
            votes_for_below += 1
    return Layout.LINE_BELOW if votes_for_below > 0 else Layout.USUAL


def _has_keys_above(boards: list[Block], gaps: list[Gap]) -> bool:
    def leads_to(board: Block, gap: Gap) -> bool:
        index = last_title_key(gap)
        return index is not None and (
            board.touches_above or gap is gaps[0] or paragraph_start(gap, index) is not None
        )

    return last_title_key(gaps[-1]) is None and all(map(leads_to, boards, gaps))


def _is_remark(block: Block) -> bool:
    return block.lines[0].lstrip().startswith(";")
