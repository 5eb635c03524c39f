"""Which lines of a text pack are moves, and to which board they belong. Where in doubt, a replay decides."""

import re
from contextlib import suppress
from dataclasses import replace

from puzzle.engine.errors import PuzzleError
from puzzle.engine.labels_and_markup import LABEL
from puzzle.engine.limits import ReplayLimits
from puzzle.engine.solutions.replay import Replay, verify_within
from puzzle.engine.wording import printable
from puzzle.formats.pack import Entry
from puzzle.formats.text import titles
from puzzle.formats.text.blocks import Block, BlockKind, SourceLines
from puzzle.formats.text.titles import BlocksBetweenBoards

_WORD = "(?:[A-Z]?[a-z]+|[A-Z]+)"
_COULD_BE_WORDS = re.compile(rf"(?=.{{1,12}}$)[(*\[]*(?:[0-9]{{1,2}} ?)?{_WORD}(?: {_WORD})*[)*\]]*")
_WORD_OF_MOVES = re.compile(r"(?<![\w,;])(?:[0-9]*+[lurdLURD][lurdLURD0-9]*+|[0-9]++,[-0-9,;]{5,}+)(?!\w)")
_SHORTEST_UNLABELLED = 3


def reconsidered(block: Block, above: BlocksBetweenBoards, entry: Entry | None) -> Block:
    """Turns words that only look like moves into text, and text that ends in a solution into moves."""
    if block.kind is BlockKind.MOVES and not _is_recording(block, above, entry):
        return replace(block, kind=BlockKind.TEXT)
    if block.kind is BlockKind.TEXT and entry and (split := label_and_moves(block.text)):
        label, moves = split
        if titles.key_of(block) in ("", "solution", "own solution") and _solves(moves, entry):
            return replace(block, kind=BlockKind.MOVES, lines=[moves], label=label)
    return block


def label_and_moves(text: str) -> tuple[str, str] | None:
    """Splits a line such as "My best: rRR" or "rRR 3/2", of which one word may be moves."""
    moves = max(_WORD_OF_MOVES.findall(re.split("[:=]", text)[-1]), key=len, default="")
    before, _, after = text.rpartition(moves) if moves else ("", "", "")
    is_introduced = before.rstrip().endswith((":", "=")) or "solution" in before.lower()
    if moves and (is_introduced or len(moves) >= _SHORTEST_UNLABELLED):
        return printable(" ".join(f"{before.rstrip(':=- ')} {after}".split())) or "Solution", moves
    return None


def stands_as_a_word(block: Block) -> bool:
    return block.kind is BlockKind.MOVES and not block.touches_above and _could_be_words(block)


def take_moves_above_boards(
    boards: list[Block], gaps: list[BlocksBetweenBoards], entries: list[Entry]
) -> list[list[SourceLines]]:
    """Takes out of the gaps the moves that stand above their board. Returns those of each board."""
    if not boards:
        return []
    for index, block in enumerate(gaps[0]):
        is_labelled = block.label or _label_above(gaps[0], index)
        if block.kind is BlockKind.TEXT:
            gaps[0][index] = reconsidered(block, [], entries[0])
        elif block.kind is BlockKind.MOVES and not (is_labelled or _solves(block.moves, entries[0])):
            gaps[0][index] = replace(block, kind=BlockKind.TEXT, lines=[" ".join(block.lines)])
    all_stand_above = _has_moves(gaps[0]) and not _has_moves(gaps[-1])
    keys_stand_above = titles.layout_of(boards, gaps) is titles.Layout.KEYS_ABOVE

    taken: list[list[SourceLines]] = [[] for _ in boards]
    for index, (board, gap) in enumerate(zip(boards, gaps, strict=False)):
        heading_start = _heading_start(gap, board, keys_stand_above)
        for at in reversed([at for at, block in enumerate(gap) if block.kind is BlockKind.MOVES]):
            if index and not (all_stand_above or at >= heading_start):
                break
            if index:
                solves_above, solves_below = (_solves(gap[at].moves, entries[i]) for i in (index - 1, index))
                if not (all_stand_above if solves_above == solves_below else solves_below):
                    break
            taken[index].append(_take_with_label(gap, at, board))
    return [moves[::-1] for moves in taken]


def _heading_start(gap: BlocksBetweenBoards, board: Block, keys_stand_above: bool) -> int:
    """Where the lines start that may introduce the board below."""
    if keys_stand_above:
        return titles.last_title_key(gap) or 0
    start = titles.paragraph_start(gap, len(gap) - 1) or 0
    has_title_and_label = (
        start + 1 < len(gap)
        and titles.could_be_title(gap[start])
        and not _label_above(gap, start + 1)
        and (gap[start + 1].label or _label_above(gap, start + 2))
    )
    return start if board.touches_above or has_title_and_label else len(gap)


def _has_moves(gap: BlocksBetweenBoards) -> bool:
    return any(block.kind is BlockKind.MOVES for block in gap)


def _label_above(gap: BlocksBetweenBoards, index: int) -> bool:
    return index > 0 and gap[index - 1].kind is BlockKind.TEXT and bool(LABEL.fullmatch(gap[index - 1].text))


def _take_with_label(gap: BlocksBetweenBoards, index: int, board: Block) -> SourceLines:
    moves = gap[index]
    source = SourceLines(moves)
    start = index
    if _label_above(gap, index) and not moves.label:
        moves.label = gap[index - 1].text.removesuffix(":")
        source.title_line = gap[index - 1]
        start = index - 1
    below = gap[index + 1] if index + 1 < len(gap) else board
    below.touches_above &= all(block.touches_above for block in gap[start : index + 1])
    del gap[start : index + 1]
    return source


def _is_recording(moves: Block, above: BlocksBetweenBoards, entry: Entry | None) -> bool:
    """Whether move letters are meant as moves. A word such as "Dull" is, only if it acts like them."""
    if not _could_be_words(moves):
        return True
    if above and above[-1].kind is BlockKind.TEXT:
        label = LABEL.fullmatch(above[-1].text)
        if label and (moves.touches_above or not label[2]):
            return True
    with suppress(PuzzleError):
        if entry and entry.level:
            replay = Replay(entry.level, moves.moves)
            return replay.solves or replay.saved_position is not None or not moves.moves.istitle()
    return False


def _could_be_words(block: Block) -> bool:
    return not block.label and len(block.lines) == 1 and bool(_COULD_BE_WORDS.fullmatch(block.moves))


def _solves(moves: str, entry: Entry) -> bool:
    """Whether the level is won by the last of these moves."""
    # In step with the text, so that a file of many short lines with huge counts is still read quickly.
    most = 1000 + 20 * len(moves)
    with suppress(PuzzleError):
        return bool(
            entry.level and not verify_within(entry.level, moves, ReplayLimits(most, most)).extra_moves
        )
    return False
