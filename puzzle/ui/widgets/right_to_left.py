"""Joining Arabic letters, and turning Arabic and Hebrew round.

Pillow does both only with the FriBiDi library, which its wheels do not bring and Windows and macOS lack.
"""

import re
import unicodedata

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_MARKS = "\u0591-\u05bd\u05c1\u05c2\u0610-\u061a\u064b-\u065f\u0670"
_LETTER = re.compile(f"[{_LETTERS}]")
# From a letter to the last letter or number before any other script, with brackets only in pairs.
_INSIDE = rf"(?>[^\w()]|[\d{_LETTERS}])"
_PHRASE = re.compile(rf"[{_LETTERS}](?:(?:{_INSIDE}|\({_INSIDE}*\))*(?:[\d{_LETTERS}]|\({_INSIDE}*\)))?")
_UNIT = re.compile(r"\d+(?:[.,:/]\d+)*|.")
_ARABIC = re.compile(f"(\u0644[\u0622\u0623\u0625\u0627]|.)([{_MARKS}]*)")  # lam and alef make one shape
_MIRRORED = str.maketrans("()[]<>\xab\xbb", ")(][><\xbb\xab")
_TATWEEL = "\u0640"
# Unicode's shapes of each letter, by keys such as ("<initial>", "\u0628").
_SHAPES = {
    (parts[0], "".join(chr(int(part, 16)) for part in parts[1:])): shape
    for shape in map(chr, [*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD)])
    if (parts := unicodedata.decomposition(shape).split())
} | {(place, _TATWEEL): _TATWEEL for place in ("<initial>", "<final>")}


def is_right_to_left(letter: str) -> bool:
    return bool(_LETTER.match(letter))


def as_drawn(text: str) -> str:
    """Returns the line as its shapes stand from left to right."""
    return _PHRASE.sub(lambda phrase: _turned(_joined(phrase[0])), text)


def _turned(phrase: str) -> str:
    return "".join(reversed(_UNIT.findall(phrase))).translate(_MIRRORED)


def _joined(phrase: str) -> str:
    units = _ARABIC.findall(phrase)
    letters = [letter for letter, _ in units]
    joins = [
        ("<initial>", first) in _SHAPES and ("<final>", second) in _SHAPES
        for first, second in zip(["", *letters], [*letters, ""], strict=True)
    ]
    places = [["<isolated>", "<initial>"], ["<final>", "<medial>"]]
    return "".join(
        _SHAPES.get((places[joins[index]][joins[index + 1]], letter), letter) + marks
        for index, (letter, marks) in enumerate(units)
    ).replace("\u200c", "")
