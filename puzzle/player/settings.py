"""The player's settings, and the place where they left off. Each is one row, so windows change them apart."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from puzzle.player.player_file import player_file, query, transaction


class SettingStore:
    """The settings in the player's file, as JSON values by name."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or player_file()

    def read(self) -> dict[str, Any]:
        """Returns every setting. One that cannot be read is left out, and so takes its default."""
        values = {}
        statement = "SELECT CAST(name AS BLOB), CAST(json AS BLOB) FROM settings WHERE name NOT NULL"
        for name, text in query(self.path, statement):
            with suppress(ValueError, RecursionError):
                values[name.decode()] = json.loads(text)
        return values

    def write(self, name: str, value: object) -> None:
        with transaction(self.path) as database:
            database.execute("REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])
