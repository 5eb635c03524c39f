"""Text packs: file notes, then for each level a title, a board, notes, and its recordings."""

import re
from bisect import bisect

from puzzle.engine.errors import LimitError
from puzzle.engine.labels_and_markup import LABEL
from puzzle.engine.progress import tracked
from puzzle.engine.symbols import VOID
from puzzle.engine.wording import excerpt
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.formats.text import recordings, titles
from puzzle.formats.text.blocks import UNFINISHED_VOID, Block, BlockKind, SourceLines, read_blocks
from puzzle.formats.text.lines import comments_in
from puzzle.formats.text.lookalikes import unread_boards
from puzzle.formats.text.titles import BlocksBetweenBoards, Layout

_LONGEST_PACK_TITLE = 60
_MOST_BETWEEN_BOARDS = 50_000
LEVEL_KEYS = ("title", "author", "tip")


def read_text_pack(text: str) -> Pack:
    return read_with_lines(text)[0]


def read_with_lines(text: str) -> tuple[Pack, SourceLines, list[SourceLines]]:
    """Returns the pack, where the parts of its header are, and where those of each level are."""
    pack = Pack()
    boards, gaps = _boards_and_gaps(text, pack)
    for block in (block for gap in gaps for block in unread_boards(gap)):
        pack.warn(block.number, f"looks like a board, but was not read as one: {excerpt(block.text)}")
    moves_above = recordings.take_moves_above_boards(boards, gaps, pack.entries)
    layout = titles.layout_of(boards, gaps)
    keyed = _keyed_headings(boards, gaps)
    headings = [_take_heading(layout, board, gaps, index, keyed[index]) for index, board in enumerate(boards)]
    levels = [SourceLines(board, recordings=above) for board, above in zip(boards, moves_above, strict=True)]
    for entry, source, heading, gap in zip(
        tracked(pack.entries, "levels read"), levels, headings, gaps[1:], strict=True
    ):
        _describe_entry(entry, source, heading, gap)
    unread = [(block.number, block.text) for block in gaps[0] if titles.is_unread_solution(block)]
    for line, text in unread + [each for entry in pack.entries for each in entry.unread_solutions]:
        pack.warn(line, f"is not moves, so it counts as a note: {excerpt(text, 50)}")
    pack.warnings.sort()
    _share_out_comments(text, pack, [source.first for source in levels])
    return pack, _describe_pack(pack, gaps[0]), levels


def ends_in_a_title(text: str) -> bool:
    """Whether a board below this text would take its last line for a title."""
    gap = _boards_and_gaps(text, Pack())[1][-1]
    return titles.title_above(gap, touches_next=False, follows_something=False) is not None


def _boards_and_gaps(text: str, pack: Pack) -> tuple[list[Block], list[BlocksBetweenBoards]]:
    """Adds an entry for each board. `gaps[n]` is above `boards[n]`, and the last gap ends the file."""
    boards: list[Block] = []
    gaps: list[BlocksBetweenBoards] = [[]]
    for block in read_blocks(text):
        if block.kind is BlockKind.BOARD:
            if block.touches_above and gaps[-1] and recordings.stands_as_a_word(gaps[-1][-1]):
                gaps[-1][-1].kind = BlockKind.TEXT
            entry = pack.add_board(block.lines, block.number)
            if block.label:
                entry.canvas = block.lines[0].replace(UNFINISHED_VOID, VOID).split("|")
            boards.append(block)
            gaps.append([])
        elif len(gaps[-1]) >= _MOST_BETWEEN_BOARDS:
            limit = f"the limit of {_MOST_BETWEEN_BOARDS:,} lines of text with no board"
            raise LimitError(f"line {block.number} passes {limit}")
        elif block.kind is not BlockKind.CONFLICT_MARKER:
            if block.kind is BlockKind.MOVES:
                pack.count_moves(block.moves)
            gaps[-1].append(recordings.reconsidered(block, gaps[-1], pack.entries[-1] if boards else None))
        elif block.text.startswith("<"):
            pack.warn(block.number, f"starts a merge conflict: {excerpt(block.text)}", is_fault=True)
    return boards, gaps


def _share_out_comments(text: str, pack: Pack, starts: list[int]) -> None:
    """Gives each comment to the level whose top it touches, or else to the level or the header above."""
    owners = [pack.comments, *(entry.comments for entry in pack.entries)]
    for number, comment in reversed(comments_in(text)):
        if (index := bisect(starts, number + 1)) and starts[index - 1] == number + 1:
            starts[index - 1] = number
        owners[index].append(comment)
    for comments in owners:
        comments.reverse()


def _keyed_headings(boards: list[Block], gaps: list[BlocksBetweenBoards]) -> list[int | None]:
    """For each board, where in the gap above it a paragraph of its own keys starts."""
    titled = [titles.titled_paragraph(gap) for gap in gaps[:-1]]
    if len(boards) > 1 and None not in titled and not any(map(titles.key_of, gaps[-1])):
        return titled
    starts = [titles.keyed_heading(gap, board) for board, gap in zip(boards, gaps, strict=False)]
    first_keys = {titles.key_of(block) for block in gaps[0][starts[0] or 0 :]} if starts else set()
    titles_a_lone_board = len(boards) == 1 and "title" in first_keys and "collection" not in first_keys
    # Keys before the first board describe the pack, unless later boards have theirs there too.
    are_the_levels = titles_a_lone_board or any(start is not None for start in starts[1:])
    return starts if are_the_levels and titles.last_title_key(gaps[-1]) is None else [None] * len(boards)


def _take_heading(
    layout: Layout, board: Block, gaps: list[BlocksBetweenBoards], index: int, start: int | None
) -> BlocksBetweenBoards:
    """Takes from the gaps around a board the lines that introduce it, the title first."""
    above, below = gaps[index], gaps[index + 1]
    if layout is Layout.LINE_BELOW:
        return [below.pop(0)] if titles.starts_with_title(below) else []
    if layout is Layout.KEYS_ABOVE:
        key = titles.last_title_key(above) or 0
        start = titles.paragraph_start(above, key) if index else key
        start = key if start is None else start
    elif start is None:
        start = titles.title_above(above, board.touches_above, follows_something=index > 0)
        given = [titles.keyed(block)[1] for block in below if titles.key_of(block) == "title"]
        if start is not None and given and above[start].text not in given and not board.touches_above:
            # With its title given below, the board takes only a line that can belong to nothing else.
            stands_alone = not above[start].touches_above and (index > 0 or start > 0)
            start = start if stands_alone and not above[start].text.endswith(".") else None
        elif start is not None and index == 0 and not (given or board.touches_above):
            start = None if titles.is_prose(above, start) and start > 0 else start
    if start is None:
        return []
    heading = above[start:]
    del above[start:]
    if above and heading and heading[0].touches_above and titles.is_numbering(above[-1]):
        heading.insert(1, above.pop())
    return heading


def _describe_entry(
    entry: Entry, source: SourceLines, heading: BlocksBetweenBoards, gap: BlocksBetweenBoards
) -> None:
    above = [block for each in source.recordings for block in (each.title_line, each.body)]
    own = [block for block in (source.body, *above, *heading, *gap[-1:]) if block]
    source.first, source.last = min(block.number for block in own), max(block.numbers[-1] for block in own)
    entry.recordings = [
        Recording(moves.moves, moves.label, line=moves.number)
        for each in source.recordings
        if (moves := each.body)
    ]
    source.title_line = heading.pop(0) if heading and titles.could_be_title(heading[0]) else None
    title_line = titles.without_quotes(source.title_line.text) if source.title_line else ""
    first_own = len(entry.recordings)
    sections: list[BlocksBetweenBoards] = [[]]  # the level's notes, then each recording's
    for block in gap:
        if block.kind is BlockKind.MOVES:
            title, line = (block.label, None) if block.label else _take_recording_title(sections[-1], block)
            entry.recordings.append(Recording(block.moves, title, line=block.number))
            source.recordings.append(SourceLines(block, line))
            sections.append([])
        else:
            sections[-1].append(block)
    sections[0][:0] = heading

    # Keys under a recording are its own, unless all of it hangs from the board in one paragraph.
    levels_own = len(sections) if all(block.touches_above for block in gap) else 1
    owners = [source, *source.recordings[first_own:]]
    for index, (owner, section) in enumerate(zip(owners, sections, strict=True)):
        _collect(section, owner, *((source.keys, LEVEL_KEYS) if index < levels_own else ({}, ())))
    entry.unread_solutions = [
        (block.number, block.text)
        for section in sections
        for block in section
        if titles.is_unread_solution(block)
    ]
    entry.set_title(_value(source, "title") or title_line)
    entry.author = _value(source, "author") or _value(source, "copyright")
    entry.tip = _value(source, "tip")
    if source.title_line and title_line not in ("", entry.title):
        source.notes.insert(0, (source.title_line.number, title_line))
        source.title_line = None
    entry.notes = _notes(source)
    for recording, owner in zip(entry.recordings[first_own:], owners[1:], strict=True):
        recording.notes = _notes(owner)


def _take_recording_title(notes: BlocksBetweenBoards, moves: Block) -> tuple[str, Block | None]:
    """Takes a recording's title from the notes above it: a label such as "Solution", or the last line."""
    for index in reversed(range(len(notes))):
        label = LABEL.fullmatch(notes[index].text) if notes[index].kind is BlockKind.TEXT else None
        if label and (moves.touches_above or not label[2]):
            return notes[index].text.removesuffix(":"), notes.pop(index)
        if not notes[index].touches_above:
            break
    start = titles.title_above(notes, moves.touches_above)
    return ("", None) if start is None else (notes[start].text, notes.pop(start))


def _describe_pack(pack: Pack, header: BlocksBetweenBoards) -> SourceLines:
    source = SourceLines(last=header[-1].numbers[-1] if header else 0)
    given = {titles.key_of(block) for block in header}
    title_key = next((key for key in ("collection", "title", "set") if key in given), "title")
    first = next((index for index, block in enumerate(header) if titles.could_be_title(block)), None)
    is_short = first is not None and len(header[first].text) <= _LONGEST_PACK_TITLE
    if title_key not in given and first is not None and is_short and not titles.is_prose(header, first):
        source.title_line = header.pop(first)
        pack.title = titles.without_quotes(source.title_line.text)
    _collect(header, source, source.keys, (title_key, "author"))
    if title_key in source.keys:
        source.keys["title"] = source.keys[title_key]
        pack.title = _value(source, "title")
    pack.notes = _notes(source)
    pack.author = _value(source, "author") or _value(source, "copyright")
    return source


def _collect(
    blocks: BlocksBetweenBoards, owner: SourceLines, keys: dict[str, Block], fields: tuple[str, ...]
) -> None:
    """Puts each key's first line into `keys`. All but the lines that set `fields` are the owner's notes."""
    for block in blocks:
        if block.kind is BlockKind.COMMENT:
            lines = list(zip(block.numbers, block.lines, strict=False))
            owner.notes += lines if block.lines[0] else lines[1:]
            owner.comments.append(block)
            continue
        key = titles.key_of(block)
        if key and keys.setdefault(key, block) is block and key in fields:
            continue
        if owner.notes and not block.touches_above:
            owner.notes.append((block.number - 1, ""))
        owner.notes.append((block.number, block.text))


def _value(source: SourceLines, key: str) -> str:
    return titles.keyed(source.keys[key])[1] if key in source.keys else ""


def _notes(source: SourceLines) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(text for _, text in source.notes)).strip()
