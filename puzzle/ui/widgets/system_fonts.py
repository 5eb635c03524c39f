"""Finding one of the system's fonts for a letter that ours lack."""

import os
import sys
import unicodedata
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from PIL import ImageFont

_FOLDERS = {
    "win32": ["$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"],
    "darwin": ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"],
    "linux": ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"],
}
# Files' names in lower case, the best first: those of Windows, of macOS, and of Linux.
_NAMES = [
    *("segoeui.ttf", "msyh.tt?", "yugothr.ttc", "msgothic.ttc", "malgun.ttf", "msjh.tt?", "simsun.ttc"),
    *("leelawui.ttf", "nirmala.tt?", "ebrima.ttf", "mmrtext.ttf", "seguisym.ttf", "seguiemj.ttf"),
    *("pingfang.ttc", "hiragino sans gb.ttc", "applesdgothicneo.ttc", "geezapro.ttc", "thonburi.ttc"),
    *("kohinoor*", "* sangam mn.tt?", "arial unicode.ttf", "apple symbols.ttf"),
    *("notosanscjk*-regular.*", "notosanscjk*-vf.*", "notosansarabic-regular.*", "notosansthai-regular.*"),
    *("dejavusans.ttf", "notosans*-regular.*", "notosans*wght*", "droidsansfallback*", "wqy-*"),
    *("nanumgothic.ttf", "loma.?tf", "freesans.?tf", "unifont*"),
]
_IN_NO_FONT = "\U0010ffff"


@cache
def font_with(letter: str, usual: str) -> str:
    """Returns the usual font's path if it has the letter or no other does, and otherwise another's."""
    if (
        _has(usual, letter) or unicodedata.category(letter) == "Co"
    ):  # private letters differ from font to font
        return usual
    return next((path for path in _installed() if _has(path, letter)), usual)


@cache
def _installed() -> list[str]:
    folders = _FOLDERS.get(sys.platform, _FOLDERS["linux"])
    files = sorted(
        file for each in folders for file in Path(os.path.expandvars(each)).expanduser().rglob("*")
    )
    return list(
        dict.fromkeys(str(file) for name in _NAMES for file in files if fnmatchcase(file.name.lower(), name))
    )


def _has(path: str, letter: str) -> bool:
    """Whether the letter measures other than the font's box. Pillow has no list of a font's letters."""
    with suppress(OSError):  # the file is no font, or has only pictures of a fixed size
        return _measure(path, letter) != _box(path)
    return False


def _measure(path: str, letter: str) -> object:
    font = _sample(path)
    return font.getlength(letter), font.getbbox(letter)


@cache
def _box(path: str) -> object:
    return _measure(path, _IN_NO_FONT)


@cache
def _sample(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 1000, layout_engine=ImageFont.Layout.BASIC)
