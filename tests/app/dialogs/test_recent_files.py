from pathlib import Path

from puzzle.app.dialogs.recent_files import recent_files, remember_file, remember_pack
from puzzle.app.notices import Notices
from puzzle.app.preferences import Preferences
from puzzle.library.packs import bundled_packs


def test_the_latest_eight_are_stored_in_order_and_no_bundled_pack_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    preferences = Preferences(Notices())
    for name in "abcdefghie":
        (tmp_path / name).touch()
        remember_file(preferences, Path(name))
    remember_pack(preferences, bundled_packs()[0])
    assert [item.path for item in recent_files(Preferences(Notices()))] == [tmp_path / n for n in "eihgfdcb"]


def test_two_windows_keep_each_others_files(tmp_path):
    for name, window in zip("ab", [Preferences(Notices()), Preferences(Notices())], strict=True):
        (tmp_path / name).touch()
        remember_file(window, tmp_path / name)
    assert [item.path.name for item in recent_files(Preferences(Notices()))] == ["b", "a"]
