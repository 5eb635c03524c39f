"""What people write around moves: a label before them, a remark after them, notes, quoting and markup.

A solution given by itself and one inside a level file are both read through these.
"""

import re
from itertools import takewhile

QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\xab\xbb"
MAIL_QUOTE = re.compile(r"^(?:[ \t]*+>)++", re.MULTILINE)
LABEL = re.compile(
    r"[;\s]*+((?:best )?(?:solution|saved? ?game|snapshot)\b(?! name| comment| author)[^:=\n]*+)"
    r"(?:[:=](.*))?",
    re.IGNORECASE,
)
"""Its groups are the label, and what follows its `:` or `=`."""

_REMARK = re.compile(r"(?: ?\([0-9]+ ?(?:/|moves|pushes)[^()]*\))?\.?\Z")
_LONGEST_REMARK = 100
_WORD_OF_MOVES = re.compile(r"(?=.*[lurd])[lurd0-9()*\[\]]+|(?=.*,)[-0-9,;]+", re.IGNORECASE)
# A letter that is no move tells it from a solution with a slip in it.
_KEY = r"(?=[^:=\n]{0,60}[^\W\dlurd])[^:=,;\n]{1,60}[:=]"
_OTHER_LABEL = re.compile(rf"{_KEY}(?:\*\*)?", re.IGNORECASE)
# Above the moves, only its value tells a note from a label: a lone number, or a letter that is no move.
_NOTES_ABOVE = re.compile(
    rf"\A(?:(?!{LABEL.pattern}){_KEY}(?:[ \t]*+\d++|(?=.*[^\W\dlurd]).*+)\n\s*+)*", re.IGNORECASE
)
_NOTE_BELOW = re.compile(rf"\n{_KEY}.*", re.IGNORECASE)
_TAG_NAMES = "code|pre|tt|quote|spoiler|font|size|color|span|div|br|p|b|i"
_TAG = re.compile(rf"```|[<\[]/?(?:{_TAG_NAMES})(?:[ =/][^<>\[\]]{{0,200}})?[>\]]", re.IGNORECASE)


def without_markup(text: str) -> str:
    """Removes the BBCode, HTML and backticks that forums put around a board or a solution."""
    return _TAG.sub("", text).replace("&nbsp;", " ")


def without_remark(text: str) -> str:
    """Removes a full stop, or counts such as "(3/2)", from the end."""
    text = text.rstrip()
    remark = text.endswith((")", ".")) and _REMARK.search(text, max(0, len(text) - _LONGEST_REMARK))
    return text[: remark.start()] if remark else text


def bare_moves(text: str) -> str:
    """Removes everything around the moves of one solution."""
    # Searching a long solution for a character is many times quicker than for a pattern.
    if "<" in text or "[" in text or "&" in text:
        text = without_markup(text)
    if ">" in text:
        text = MAIL_QUOTE.sub("", text.removeprefix("\ufeff"))
    text = text.strip(QUOTES + "\ufeff \t\r\n")
    if ":" in text or "=" in text:
        text = _NOTE_BELOW.sub("", _NOTES_ABOVE.sub("", text.replace("\r", "\n")))
    text = without_remark(text)
    if not (label := LABEL.match(text)):
        return text[other.end() :] if (other := _OTHER_LABEL.match(text)) else text
    if label[2] is not None:
        return text[label.start(2) :]
    last_words = list(takewhile(_WORD_OF_MOVES.fullmatch, reversed(label[1].split())))  # as in "Solution rRR"
    return "".join(reversed(last_words)) + text[label.end() :]
