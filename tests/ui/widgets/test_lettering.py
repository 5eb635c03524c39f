import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from puzzle.ui.widgets import lettering, system_fonts
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.right_to_left import as_drawn

PAIRS = {"chinese": "倉庫", "japanese": "かな", "korean": "소코", "arabic": "من", "thai": "ปร"}


def drawn(text):
    return lettering.picture(text, Face.BOLD, 20, (0, 0, 0)).tobytes()


@pytest.fixture
def thai_font():
    fonts = {path.name: path for path in Path("/usr/share/fonts").rglob("NotoSans*")}
    if not {"NotoSansThai-Regular.ttf", "NotoSansCJK-Regular.ttc"} <= fonts.keys():
        pytest.skip("needs fonts-noto-core and fonts-noto-cjk")
    return fonts["NotoSansThai-Regular.ttf"]


@pytest.mark.usefixtures("thai_font")
@pytest.mark.parametrize("pair", PAIRS.values(), ids=PAIRS)
def test_letters_of_other_scripts_are_not_all_one_box(pair):
    assert len({drawn(pair[0]), drawn(pair[1]), drawn("\ue123")}) == 3


@pytest.mark.parametrize(
    ("platform", "file"),
    [("win32", "Fonts/LeelawUI.ttf"), ("darwin", "Library/Fonts/Supplemental/Thonburi.ttc")],
)
def test_fonts_are_found_where_each_system_keeps_them(thai_font, monkeypatch, tmp_path, platform, file):
    (font := tmp_path / file).parent.mkdir(parents=True)
    shutil.copy(thai_font, font)
    font.with_name("msyh.ttc").write_text("not a font")
    for name in ("WINDIR", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(system_fonts, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(system_fonts, "_installed", system_fonts._installed.__wrapped__)
    assert system_fonts.font_with.__wrapped__("ป", Face.BOLD.path) == str(font)


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("\u0645\u0631\u062d\u0628\u0627", "\ufe8e\ufe92\ufea3\ufeae\ufee3"),
        ("\u0633\u0644\u0627\u0645", "\ufee1\ufefc\ufeb3"),
        ("\u0645\u064f\u0646", "\ufee6\u064f\ufee3"),
        ("1. \u05d0\u05d1 12 (\u05d2\u05d3) by me", "1. (\u05d3\u05d2) 12 \u05d1\u05d0 by me"),
        ("a (\u05d0\u05d1)", "a (\u05d1\u05d0)"),
        ("\u05d0(" + "\u05b0" * 500, "\u05d0(" + "\u05b0" * 500),
    ],
    ids=["joined", "lam-alef", "vowel", "numbers", "brackets", "unclosed"],
)
def test_arabic_is_joined_and_reads_from_the_right(text, shapes):
    assert as_drawn(text) == shapes
