from pathlib import PurePosixPath, PureWindowsPath

import pytest

from puzzle.app.dialogs.disk import contents, drive_names, typed_path


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a.sok", r"C:\packs\new\a.sok"),
        (r"..\old\a.sok", r"C:\packs\old\a.sok"),
        ("../../../a.sok", r"C:\a.sok"),
        (r'"D:\My levels\a.sok"', r"D:\My levels\a.sok"),
        ("D:/levels/", r"D:\levels"),
        ("D:", "D:\\"),
        ("C:", "C:\\"),
        (r"\top.sok", r"C:\top.sok"),
        (r"\\nas\share\a.sok", r"\\nas\share\a.sok"),
    ],
)
def test_what_is_typed_on_windows(typed, meant):
    assert str(typed_path(PureWindowsPath(r"C:\packs\new"), typed)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(" '/a b/c.sok' ", "/a b/c.sok"), ("..", "/packs"), ("'tis.sok", "/packs/new/'tis.sok")],
)
def test_what_is_typed_elsewhere(typed, meant):
    assert str(typed_path(PurePosixPath("/packs/new"), typed)) == meant


def test_drives_are_read_from_their_bits():
    assert drive_names(0b1100 | 1 << 25) == ["C:\\", "D:\\", "Z:\\"]


def test_folders_come_first_and_numbers_are_in_order(tmp_path):
    (tmp_path / "in" / "zoo").mkdir(parents=True)
    for name in ("b10.sok", "B2.sok", "a.sok"):
        (tmp_path / "in" / name).touch()
    assert [item.label for item in contents(tmp_path / "in")] == ["zoo", "a.sok", "B2.sok", "b10.sok"]
