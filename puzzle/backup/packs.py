"""Reading the imported packs for a backup, and adding a backup's to the library."""

import hashlib
from pathlib import Path

from puzzle.backup.backup_file import CarriedPack
from puzzle.backup.tables import Added
from puzzle.engine.progress import tracked
from puzzle.formats.files import errors_naming_file, write_atomically
from puzzle.library.importing import add_unread
from puzzle.library.origins import origin_of, remember_origin
from puzzle.library.packs import PackSource, imported_packs, safe_name, title_path


def read_packs() -> list[CarriedPack]:
    return [
        CarriedPack(safe_name(each.name), contents(each.path), each.chosen_title(), origin_of(each))
        for each in tracked(imported_packs(), "packs read")
    ]


def merge_packs(packs: list[CarriedPack]) -> tuple[Added, list[str]]:
    """Adds each pack whose very bytes are not here. Also returns a sentence for each that gets a new name."""
    added, remarks = Added(), []
    here: dict[bytes, list[PackSource]] = {}
    for source in imported_packs():
        here.setdefault(hashlib.sha256(contents(source.path)).digest(), []).append(source)
    for pack in tracked(packs, "packs added"):
        same = here.get(hashlib.sha256(pack.data).digest(), [])
        # A pack here stands for only one of the backup's, which may have a file under two names.
        same.sort(key=lambda source: source.name == pack.name)
        if is_new := not same:
            source = add_unread(pack.data, pack.name)
            added["pack"] += 1
            if source.name != safe_name(pack.name):
                remarks.append(f"The backup's {safe_name(pack.name)} is now {source.name}.")
        else:
            source = same.pop()
        if pack.title and not source.chosen_title():
            write_atomically(title_path(source.name), pack.title.encode(), overwrite=True)
            added["title"] += not is_new
        if pack.origin and not origin_of(source):
            remember_origin(source.name, pack.origin, pack.data)
            added["pack's link"] += not is_new
    return added, remarks


def contents(path: Path) -> bytes:
    with errors_naming_file(path):
        return path.read_bytes()
