"""Which line of a text pack is a title. Position decides, and files differ in where they put it."""

import re
from enum import Enum, auto

from puzzle.engine.labels_and_markup import LABEL, QUOTES
from puzzle.formats.text.blocks import Block, BlockKind, is_mistyped_moves

# Only known keys count, since a title may well read "Level 1: The start".
_KEY_NAMES = (
    r"title|collection|set|author(?:s|\(s\))?|tip|game|copyright|licen[cs]e|comment(?:[-_ ]?end)?|description"
    r"|date(?: created| of last change)?|e-?mail|web ?site|homepage|url|id|difficulty|view|time|solver"
    r"|optimizer|optimality|(?:own )?solution(?: name| comment(?: end)?)?|boxorder|goalorder"
)
_KEY = re.compile(rf"({_KEY_NAMES})\s*+[:=](.*)", re.IGNORECASE)
_KEY_WITHOUT_COLON = re.compile(
    r"(AUTHORS?|TITLE|COLLECTION|COPYRIGHT|COMMENT|MAXLEVEL|Author(?= [A-Z])) (.+)"
)
_PADDED_KEY = re.compile(r"([A-Za-z-]{1,24}): {3}(.*)")
_COPYRIGHT_NOTICE = re.compile(
    r"(?=.*(?:[0-9]{4}|\bby\b))[\W\d]*?(?:copyright\b|\xa9|\(c\)) ?\S", re.IGNORECASE
)
_NUMBERING = re.compile(r"(?:level|puzzle|no\.?)? ?#?[0-9]+[.:]?", re.IGNORECASE)
_WORDS_OF_A_SENTENCE = 5
RULER_SYMBOLS = "-=_*#~+ "

BlocksBetweenBoards = list[Block]
"""All that stands between two boards, or between a board and an end of the file."""


class Layout(Enum):
    """Where a file puts its levels' titles."""

    USUAL = auto()  # a title line above each board, or `Title:` below it
    LINE_BELOW = auto()  # a `;` line touching the bottom row
    KEYS_ABOVE = auto()  # `Title:` above each board


def key_and_value(text: str, *, is_remark: bool = False) -> tuple[str, str]:
    """Splits a line such as "Author: Ann". The key is in lower case, and empty if there is none."""
    match = _KEY.fullmatch(text) or _PADDED_KEY.fullmatch(text)
    if is_remark and not match:
        match = _KEY_WITHOUT_COLON.fullmatch(text)
    if not match:
        return "notice" if _COPYRIGHT_NOTICE.match(text) else "", text
    key = match[1].lower()
    return "author" if key in ("authors", "author(s)") else key, match[2].strip()


def key_of(block: Block) -> str:
    return keyed(block)[0]


def keyed(block: Block) -> tuple[str, str]:
    if block.kind is not BlockKind.TEXT:
        return "", block.text
    return key_and_value(block.text, is_remark=_is_remark(block))


def could_be_title(block: Block) -> bool:
    has_words = block.kind is BlockKind.TEXT and bool(block.text.strip(RULER_SYMBOLS))
    return has_words and not key_of(block) and not is_unread_solution(block)


def is_unread_solution(block: Block) -> bool:
    """Whether a line of text is meant as moves, and so must be pointed out and never shown as a title."""
    if block.kind is not BlockKind.TEXT:
        return False
    label = LABEL.fullmatch(block.text)
    if label and "solution" in label[1].lower() and (label[2] or "").strip() not in ("", "undefined"):
        return True
    return is_mistyped_moves(block.text.rpartition(" ")[2])


def without_quotes(title: str) -> str:
    is_quoted = len(title) > 2 and title[0] in QUOTES and title[-1] in QUOTES
    return title[1:-1].strip() if is_quoted and title[0] not in title[1:-1] else title


def is_numbering(block: Block) -> bool:
    """Whether the line only counts the levels, as "; 2" or "Level 2" does."""
    return block.kind is BlockKind.TEXT and bool(_NUMBERING.fullmatch(block.text))


def is_prose(gap: BlocksBetweenBoards, index: int) -> bool:
    """Whether the line is a whole sentence, or a part of one that spans lines."""
    text = gap[index].text
    goes_on = _continues_text(gap, index + 1) and gap[index + 1].text.rstrip(")").endswith(".")
    is_sentence = (text.endswith(".") or goes_on) and sum(
        map(str.islower, text.split())
    ) >= _WORDS_OF_A_SENTENCE
    return is_sentence or _runs_on(gap, index) or _runs_on(gap, index + 1)


def _runs_on(gap: BlocksBetweenBoards, index: int) -> bool:
    """Whether this line goes on with the sentence of the line above."""
    if not _continues_text(gap, index):
        return False
    above = gap[index - 1]
    text = gap[index].text
    return above.text.endswith(",") or (
        _is_wordy(above) and text[:1].islower() and not text.startswith("by ")
    )


def _is_wordy(block: Block) -> bool:
    return block.text.endswith(".") or len(block.text.split()) >= _WORDS_OF_A_SENTENCE


def _continues_text(gap: BlocksBetweenBoards, index: int) -> bool:
    if not (0 < index < len(gap) and gap[index].touches_above):
        return False
    return could_be_title(gap[index]) and could_be_title(gap[index - 1]) and not is_numbering(gap[index - 1])


def title_above(
    gap: BlocksBetweenBoards, touches_next: bool, *, follows_something: bool = True
) -> int | None:
    """The index of the gap's last line of text, if it is the title of what comes next."""
    for index in reversed(range(len(gap))):
        block = gap[index]
        if could_be_title(block):
            ends_notes = follows_something and index > 0 and all(b.touches_above for b in gap[: index + 1])
            ends_paragraph = (
                _continues_text(gap, index) and _is_wordy(gap[index - 1]) and not is_numbering(block)
            )
            is_note = _runs_on(gap, index) or ((ends_notes or ends_paragraph) and not touches_next)
            return None if is_note else index
        is_ruler = block.kind is BlockKind.TEXT and not key_of(block) and not is_unread_solution(block)
        # A heading such as "; 1" may have "; Author: ..." under it.
        is_heading_key = key_of(block) and index > 0 and block.touches_above and _is_remark(block)
        if not (is_ruler or is_heading_key):
            return None
    return None


def starts_with_title(gap: BlocksBetweenBoards) -> bool:
    return bool(gap) and gap[0].touches_above and _is_remark(gap[0]) and could_be_title(gap[0])


def paragraph_start(gap: BlocksBetweenBoards, index: int) -> int | None:
    """Where the paragraph that holds `gap[index]` starts. None if it hangs from the board above."""
    return next((start for start in range(index, -1, -1) if not gap[start].touches_above), None)


def keyed_heading(gap: BlocksBetweenBoards, board: Block) -> int | None:
    """Where a paragraph with keys starts that touches this board and not the one above."""
    start = paragraph_start(gap, len(gap) - 1) if board.touches_above else None
    if board.touches_above and gap and gap[0].number == 1:
        start = start or 0  # there is no board above
    paragraph = [] if start is None else gap[start:]
    is_heading = any(map(key_of, paragraph)) and all(block.kind is not BlockKind.MOVES for block in paragraph)
    return start if is_heading else None


def titled_paragraph(gap: BlocksBetweenBoards) -> int | None:
    """Where the gap's last paragraph starts, if it is a title with only keys under it."""
    start = paragraph_start(gap, len(gap) - 1)
    if start is None or start + 1 == len(gap) or not could_be_title(gap[start]):
        return None
    return start if all(map(key_of, gap[start + 1 :])) else None


def last_title_key(gap: BlocksBetweenBoards) -> int | None:
    return next((index for index in reversed(range(len(gap))) if key_of(gap[index]) == "title"), None)


def layout_of(boards: list[Block], gaps: list[BlocksBetweenBoards]) -> Layout:
    """Works out where the titles stand. `gaps[n]` is above `boards[n]`, and the last gap ends the file."""
    if len(boards) > 1 and _has_keys_above(boards, gaps):
        return Layout.KEYS_ABOVE
    votes_for_below = 1 if starts_with_title(gaps[-1]) else -1
    for board, gap in zip(boards[1:], gaps[1:], strict=False):
        has_own_heading = (
            bool(gap) and could_be_title(gap[-1]) and paragraph_start(gap, len(gap) - 1) is not None
        )
        if has_own_heading or not starts_with_title(gap):
            votes_for_below -= 1
        elif not board.touches_above:
            votes_for_below += 1
    return Layout.LINE_BELOW if votes_for_below > 0 else Layout.USUAL


def _has_keys_above(boards: list[Block], gaps: list[BlocksBetweenBoards]) -> bool:
    def leads_to(board: Block, gap: BlocksBetweenBoards) -> bool:
        index = last_title_key(gap)
        return index is not None and (
            board.touches_above or gap is gaps[0] or paragraph_start(gap, index) is not None
        )

    return last_title_key(gaps[-1]) is None and all(map(leads_to, boards, gaps))


def _is_remark(block: Block) -> bool:
    return block.lines[0].lstrip().startswith(";")
