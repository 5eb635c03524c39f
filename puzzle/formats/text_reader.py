"""Text packs: file notes, then for each level a title, a board, notes, and its recordings."""

import re
from contextlib import suppress
from dataclasses import replace

from puzzle.engine.errors import PuzzleError
from puzzle.engine.printable import excerpt
from puzzle.engine.replay import Replay
from puzzle.formats import titles
from puzzle.formats.blocks import RECORDING_LABEL, Block, Kind, read_blocks
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.formats.titles import Gap, Layout

_WORD = "(?:[A-Z]?[a-z]+|[A-Z]+)"
_COULD_BE_WORDS = re.compile(rf"(?=.{{1,12}}$)[(*\[]*(?:[0-9]{{1,2}} ?)?{_WORD}(?: {_WORD})*[)*\]]*")


def read_text_pack(text: str) -> Pack:
    boards: list[Block] = []
    gaps: list[Gap] = [[]]
    pack = Pack()
    for block in read_blocks(text):
        if block.kind is Kind.BOARD:
            if block.touches_above and gaps[-1] and _stands_as_a_word(gaps[-1][-1]):
                gaps[-1][-1].kind = Kind.TEXT
            pack.add_board(block.lines, block.number).sketch = block.lines[0] if block.label else ""
            boards.append(block)
            gaps.append([])
        elif block.kind is Kind.MOVES and not (boards and _is_recording(block, gaps[-1], pack.entries[-1])):
            label = f"{block.label}: " if block.label else ""
            gaps[-1] += [replace(block, kind=Kind.TEXT, lines=[label + line]) for line in block.lines]
        else:
            gaps[-1].append(block)

    layout = titles.layout_of(boards, gaps)
    keyed = [titles.keyed_heading(gap, board) for board, gap in zip(boards, gaps, strict=False)]
    # Keys before the first board describe the pack, unless later boards have theirs there too.
    if titles.last_title_key(gaps[-1]) is not None or all(start is None for start in keyed[1:]):
        keyed = [None] * len(boards)
    headings = [_take_heading(layout, board, gaps, index, keyed[index]) for index, board in enumerate(boards)]
    for entry, heading, gap in zip(pack.entries, headings, gaps[1:], strict=True):
        _describe_entry(entry, heading, gap)
    _describe_pack(pack, gaps[0])
    return pack


def _is_recording(moves: Block, above: Gap, entry: Entry) -> bool:
    """Words such as "Dull" are spelled with move letters too. They count as moves if they act like them."""
    if moves.label or len(moves.lines) > 1 or not _COULD_BE_WORDS.fullmatch(moves.lines[0]):
        return True
    if above and above[-1].kind is Kind.TEXT:
        label = RECORDING_LABEL.fullmatch(above[-1].text)
        if label and (moves.touches_above or not label[2]):
            return True
    with suppress(PuzzleError):
        if entry.level:
            replay = Replay(entry.level, moves.lines[0])
            return replay.solves or replay.saved_position is not None or not moves.lines[0].istitle()
    return False


def _stands_as_a_word(block: Block) -> bool:
    is_alone = len(block.lines) == 1 and not (block.label or block.touches_above)
    return block.kind is Kind.MOVES and is_alone and bool(_COULD_BE_WORDS.fullmatch(block.lines[0]))


def _take_heading(layout: Layout, board: Block, gaps: list[Gap], index: int, start: int | None) -> Gap:
    """Remove from the gaps around a board the lines that introduce it, the title first."""
    above, below = gaps[index], gaps[index + 1]
    if layout is Layout.LINE_BELOW:
        return [below.pop(0)] if titles.starts_with_title(below) else []
    if layout is Layout.KEYS_ABOVE:
        key = titles.last_title_key(above) or 0
        start = titles.paragraph_start(above, key) if index else key
        start = key if start is None else start
    elif start is None:
        start = titles.title_above(above, board.touches_above, follows_something=index > 0)
        given = [titles.key_and_value(block.text)[1] for block in below if titles.key_of(block) == "title"]
        if start is not None and given and above[start].text not in given and not board.touches_above:
            # With its title given below, the board takes only a line that can belong to nothing else.
            stands_alone = not above[start].touches_above and (index > 0 or start > 0)
            start = start if stands_alone else None
    if start is None:
        return []
    heading = above[start:]
    del above[start:]
    return heading


def _describe_entry(entry: Entry, heading: Gap, gap: Gap) -> None:
    title_line = heading.pop(0).text if heading and titles.could_be_title(heading[0]) else ""
    sections: list[Gap] = [[]]  # the level's notes, then each recording's
    for block in gap:
        if block.kind is Kind.MOVES:
            title = block.label or _take_recording_title(sections[-1], block)
            entry.recordings.append(Recording("".join(block.lines), title, line=block.number))
            sections.append([])
        else:
            sections[-1].append(block)
    sections[0][:0] = heading

    keys: dict[str, str] = {}
    # Keys under a recording are its own, unless all of it hangs from the board in one paragraph.
    levels_own = len(sections) if all(block.touches_above for block in gap) else 1
    notes = [_notes(section, keys, ("title", "author", "tip")) for section in sections[:levels_own]]
    notes += [_notes(section, {}, ()) for section in sections[levels_own:]]
    entry.unread_solutions = [
        (block.number, block.text) for section in sections for block in section if _is_unread_solution(block)
    ]
    entry.title = keys.get("title") or title_line or entry.title
    entry.author = keys.get("author") or keys.get("copyright", "")
    entry.tip = keys.get("tip", "")
    entry.notes = notes[0] if title_line in ("", entry.title) else f"{title_line}\n{notes[0]}".strip()
    for recording, recording_notes in zip(entry.recordings, notes[1:], strict=True):
        recording.notes = recording_notes
    if (game := keys.get("game", "")).lower().endswith("oban") and game.lower() != "sokoban":
        entry.reading_problems.append(f"it is a level for {excerpt(game)}, not for Sokoban")


def _is_unread_solution(block: Block) -> bool:
    key, value = titles.key_and_value(block.text)
    return block.kind is Kind.TEXT and key == "solution" and value not in ("", "undefined")


def _take_recording_title(notes: Gap, moves: Block) -> str:
    """A label such as "Solution" anywhere in the paragraph above wins over its last line."""
    for index in reversed(range(len(notes))):
        label = RECORDING_LABEL.fullmatch(notes[index].text) if notes[index].kind is Kind.TEXT else None
        if label and (moves.touches_above or not label[2]):
            return notes.pop(index).text.removesuffix(":")
        if not notes[index].touches_above:
            break
    start = titles.title_above(notes, moves.touches_above)
    return "" if start is None else notes.pop(start).text


def _describe_pack(pack: Pack, header: Gap) -> None:
    given = {titles.key_of(block) for block in header}
    title_key = "collection" if "collection" in given else "title"
    lines = [index for index, block in enumerate(header) if titles.could_be_title(block)]
    if title_key not in given and lines and len(header[lines[0]].text) <= 60:
        pack.title = header.pop(lines[0]).text
    keys: dict[str, str] = {}
    pack.notes = _notes(header, keys, (title_key, "author"))
    pack.title = keys.get(title_key, pack.title)
    pack.author = keys.get("author") or keys.get("copyright", "")


def _notes(blocks: Gap, keys: dict[str, str], fields: tuple[str, ...]) -> str:
    """Collect each key's first value into `keys`. Returns all text except the lines that set `fields`."""
    lines: list[str] = []
    for block in blocks:
        if block.kind is Kind.COMMENT:
            lines += block.lines if block.lines[0] else block.lines[1:]
            continue
        key, value = titles.key_and_value(block.text)
        is_first = key not in keys
        keys.setdefault(key, value)
        if not (key in fields and is_first):
            lines += [block.text] if block.touches_above else ["", block.text]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
