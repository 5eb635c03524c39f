"""Every kind of edit to every real file, as a diff would show it."""

import re
from dataclasses import replace
from io import BytesIO

import pytest

from puzzle.editor.document import Attachment, LevelDraft
from puzzle.editor.pack_file import PackFile
from puzzle.formats.files import decode, read_bytes
from puzzle.formats.saving.original import Original
from tests.corpus import CORPUS, indexed_files

pytestmark = pytest.mark.corpus

NEW = LevelDraft(rows=("#######", "#@-$-.#", "#######"))
SOLUTION = Attachment("rRR", "Solution 3/2")
LEVEL_EDITS = {
    "one cell": lambda level: {"rows": tuple("|".join(level.rows).replace("-", ".", 1).split("|"))},
    "a row more": lambda level: {"rows": (*level.rows, "#" * level.width)},
    "another board": lambda level: {"rows": NEW.rows},
    "title": lambda level: {"title": "The cellar"},
    "no title": lambda level: {"title": ""},
    "author": lambda level: {"author": "Ann Other"},
    "no author": lambda level: {"author": None},
    "tip": lambda level: {"tip": "Start on the left."},
    "a note more": lambda level: {"notes": f"{level.notes}\nMade on a train.".strip()},
    "other notes": lambda level: {"notes": "Made on a train.\n\nIt was late."},
    "no notes": lambda level: {"notes": ""},
    "a solution more": lambda level: {"attachments": (*level.attachments, SOLUTION)},
    "a solution less": lambda level: {"attachments": level.attachments[1:]},
}
LIST_EDITS = {
    "add a level": lambda levels, at: (*levels[:at], NEW, *levels[at:]),
    "add a titled level": lambda levels, at: (
        *levels[: at + 1],
        replace(NEW, title="New"),
        *levels[at + 1 :],
    ),
    "remove a level": lambda levels, at: levels[:at] + levels[at + 1 :] or levels,
    "move a level up": lambda levels, at: (levels[at], *levels[:at], *levels[at + 1 :]),
    "move a level down": lambda levels, at: (*levels[:at], *levels[at + 1 :], levels[at]),
}
PACK_EDITS = {
    "pack's title": lambda pack: {"title": "The cellars"},
    "pack's author": lambda pack: {"author": "Ann Other"},
    "pack's note more": lambda pack: {"notes": f"{pack.notes}\nMade on a train.".strip()},
    "pack's other notes": lambda pack: {"notes": "Made on a train.\n\nIt was late."},
}


def edits_of(document):
    """Yields each kind of edit, the index of the level that it is made at, and its result."""
    for at in sorted({0, len(document.levels) // 2, len(document.levels) - 1}):
        level = document.levels[at]
        for kind, changes in LEVEL_EDITS.items():
            yield kind, at, document.with_levels({at: replace(level, **changes(level))})
        for kind, change in LIST_EDITS.items():
            yield kind, at, replace(document, levels=change(document.levels, at))
    for kind, changes in PACK_EDITS.items():
        yield kind, None, replace(document, **changes(document))


def real_files():
    return [CORPUS / row["file"] for row in indexed_files() if row["boards"] != "0"]


def without_sizes(text):
    """An SLC header gives the size of the largest board."""
    return re.sub(r' Max(Width|Height)="[0-9]+"', "", text)


def test_an_edit_spares_the_header_and_every_other_level():
    rewritten = []
    for path in real_files():
        file, original = PackFile(path), Original(path)
        document = file.read()
        assert file.update_for(document).data == path.read_bytes(), path
        before = decode(read_bytes(BytesIO(path.read_bytes())))
        texts = {
            draft.key: each.text.rstrip()
            for draft, each in zip(document.levels, original.levels, strict=True)
        }
        header = without_sizes(
            before[: before.index(original.levels[0].lead + original.levels[0].text.rstrip())]
        )
        for kind, _, edited in edits_of(document):
            update = file.update_for(edited)
            if update.rewrites:
                rewritten.append((path.name, kind))
                continue
            after, position = decode(read_bytes(BytesIO(update.data))), 0
            assert kind in PACK_EDITS or without_sizes(after).startswith(header), (path, kind)
            for level in edited.levels:
                if level == document.find(level.key):
                    position = after.find(texts[level.key], position)
                    assert position >= 0, (path, kind, level.title)
                    position += len(texts[level.key])
    # There the author's line starts a paragraph of notes, whose empty line would be lost.
    assert rewritten == [("Original_and_Extra.sok", "no author")]
