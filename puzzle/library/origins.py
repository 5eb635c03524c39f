"""Which address each downloaded pack came from."""

import hashlib
from contextlib import suppress
from typing import Any

from puzzle.library.packs import PackSource, library_packs
from puzzle.player.settings import SettingStore

ORIGIN_OF = "Origin of "
"""With a pack's name after it, the setting that holds its origin."""


def remember_origin(name: str, address: str, data: bytes) -> None:
    SettingStore().write(_key(name), {"address": address, "digest": hashlib.sha256(data).hexdigest()})


def move_origin(name: str, new_name: str) -> None:
    if stored := SettingStore().read().get(_key(name)):
        SettingStore().write(_key(new_name), stored)


def origin_of(source: PackSource) -> str | None:
    return _origin(source, SettingStore().read())


def downloaded_from(address: str) -> list[PackSource]:
    settings = SettingStore().read()
    return [source for source in library_packs() if _origin(source, settings, address)]


def _origin(source: PackSource, settings: dict[str, Any], wanted: str | None = None) -> str | None:
    with suppress(OSError, LookupError, TypeError):
        stored = settings[_key(source.name)]
        if source.is_imported and wanted in (None, stored["address"]):
            # Another pack may have taken the name since, and that one must not be updated.
            is_unchanged = hashlib.sha256(source.path.read_bytes()).hexdigest() == stored["digest"]
            return str(stored["address"]) if is_unchanged else None
    return None


def _key(name: str) -> str:
    return ORIGIN_OF + name
