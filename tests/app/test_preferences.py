import json
import sqlite3
from contextlib import closing

import pytest

from puzzle.app import preferences
from puzzle.app.play.actions import PlayActions
from puzzle.player.player_file import player_file
from tests.app.harness import app_on, line, resumed, tap, walk
from tests.boards import CORRIDOR, TWO_BOXES


def test_nonsense_in_the_settings_gives_the_defaults():
    app = app_on(TWO_BOXES)
    for name, value in [("Theme", ["x"]), ("Keys", {"UNDO": 5, "FLY": "Z"}), ("Place", 7)]:
        app.services.preferences.set(name, value)
    assert (resumed().services.preferences.choice(preferences.THEME), resumed().screen.place.source.name) == (
        "Dark",
        "tutorial",
    )
    walk(app, "R")
    tap(app, "Z")
    assert line(app) == "*R"


def test_settings_that_were_salvaged_are_in_force_at_once():
    app_on(CORRIDOR).services.preferences.change(preferences.THEME)
    player_file().write_bytes(player_file().read_bytes()[:-4096])
    app = resumed()
    assert (app.services.preferences.choice(preferences.THEME), app.screen.open_level.level) == (
        "Light",
        CORRIDOR,
    )
    assert "set aside" in app.services.notices.shown.text


@pytest.mark.parametrize("name", ["Theme", "Keys", "Place", "Recent"])
@pytest.mark.parametrize(
    "stored",
    [
        "[" * 5000,
        "9" * 5000,
        b"\xff\xfe\xfd",
        '{"UNDO": "\\ud800", "pack": "a\\u0000b", "encoding": "\\u0000"}',
        json.dumps({"UNDO": "Z" * 3000, "pack": "x" * 3000, "x" * 3000: "x"}),
    ],
    ids=["nested", "number", "bytes", "escapes", "long"],
)
def test_an_absurd_setting_takes_its_default(name, stored):
    app_on(CORRIDOR)
    with closing(sqlite3.connect(player_file())) as database, database:
        database.execute("REPLACE INTO settings VALUES (?, CAST(? AS TEXT))", [name, stored])
    app = resumed()
    tap(app, "L")
    assert (app.screen.keymap.label(PlayActions.UNDO), app.services.notices.shown) == ("Z", None)


def test_a_stored_table_comes_back_whole():
    table = {str(number): "x" * 5000 for number in range(300)}
    app_on(CORRIDOR).services.preferences.set("Table", table)
    assert resumed().services.preferences.string_map("Table") == table


def test_two_windows_keep_each_others_keys():
    one, other = resumed().services.preferences, resumed().services.preferences
    one.bind(PlayActions, PlayActions.UNDO, "J")
    other.bind(PlayActions, PlayActions.REDO, "K")
    assert resumed().services.preferences.string_map(preferences.KEYS) == {"UNDO": "J", "REDO": "K"}


def test_sound_that_an_earlier_release_had_on_or_off_keeps_its_volume():
    volumes = []
    for stored in ("On", "Off"):
        resumed().services.preferences.set("Sound", stored)
        volumes.append(resumed().services.preferences.volume)
    assert volumes == [60, 0]
