"""Backing up the whole data folder, and restoring it."""

import os
from contextlib import closing
from pathlib import Path

from puzzle.backup.backup_file import Backup, backup_bytes, read_backup
from puzzle.backup.packs import contents, merge_packs, read_packs
from puzzle.backup.tables import Added, checked_database, merge_tables, read_tables
from puzzle.editor.recovery import abandon, abandoned_work
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import counted, printable
from puzzle.formats.files import errors_naming_file, replace_file
from puzzle.library.packs import safe_name
from puzzle.player.player_file import player_file
from puzzle.together.client import shares

_COUNTED_TABLES = {"solutions": "solution", "branches": "branch", "accounts": "name"}
_SHARE, _COPY, _DRAFT = "shared pack", "shared pack's file", "unsaved draft"


def back_up_to(path: Path, *, overwrite: bool) -> list[str]:
    """Writes a backup that only its owner may read, and returns sentences that say so."""
    backup = Backup(
        read_tables(),
        read_packs(),
        shares.portable_shares(),
        {printable(copy.stem): contents(copy) for copy in shares.copies()},
        [work.history.document for _, work in abandoned_work()],
    )
    with errors_naming_file(path):
        if os.path.exists(path) and os.path.exists(player_file()) and path.samefile(player_file()):
            raise PuzzleError("that is the file which holds your data: choose another name")
        data = backup_bytes(backup)
    kept = replace_file(path, data, overwrite=overwrite, is_private=True)
    held = Added(pack=len(backup.packs))
    held.update({noun: len(backup.tables.get(table, [])) for table, noun in _COUNTED_TABLES.items()})
    held.update({_SHARE: len(backup.shares), _DRAFT: len(backup.drafts)})
    listed = _listed(held, "your games", "your settings")
    return [f"Backed up {listed} to {path}.", "Keep it private: it can sign in as you.", *kept]


def restore_from(path: Path) -> list[str]:
    """Adds whatever the backup has that is not here, and returns sentences that say what.

    The whole file is checked before anything changes.
    """
    backup = read_backup(path)
    with errors_naming_file(path):
        theirs = checked_database(backup.tables)
    with closing(theirs):
        added = merge_tables(theirs)  # first, since the player's file may refuse
    packs, remarks = merge_packs(backup.packs)
    added += packs
    added[_SHARE] = sum(map(shares.adopt, backup.shares))
    added[_COPY] = sum(shares.adopt_copy(safe_name(name), data) for name, data in backup.copies.items())
    added[_DRAFT] = sum(map(abandon, backup.drafts))
    if not added.total():
        return ["Nothing is new: you have all that is in that backup."]
    return [f"Added {_listed(added)}.", *remarks]


def _listed(counts: Added, *others: str) -> str:
    *first, last = [*(counted(count, noun) for noun, count in counts.items() if count), *others]
    return f"{', '.join(first)} and {last}" if first else last
