"""Text that is being typed."""

import re
import unicodedata
from dataclasses import dataclass

from puzzle.engine.errors import UserError

_LONGEST_LINE, _LONGEST_TEXT = 200, 20_000
_JOINERS = "\u200c\u200d"  # Persian and the Indic scripts spell with them


def is_shortcut(chord: str) -> bool:
    """Whether a chord types nothing, and so may ask for an action while a text box is in use."""
    return bool(re.match(r"Ctrl\+|F[0-9]+$", chord))


def _is_text(letter: str) -> bool:
    return letter.isprintable() or letter in f"\n{_JOINERS}" or unicodedata.category(letter) == "Zs"


@dataclass
class TextScroll:
    """How far a text of many lines is scrolled. Only the view knows where lines break, so it settles this."""

    top: int = 0
    """The index of a letter in the first line in view."""
    lines_to_go: int = 0
    followed: object = None
    """The caret and the text when the caret was last brought into view."""

    def scroll(self, lines: int) -> None:
        self.lines_to_go += lines

    def go_to(self, top: int) -> None:
        self.top = max(0, top)


class TextBox:
    """Text, a caret, and the keys that edit them."""

    def __init__(self, text: str = "", *, has_lines: bool = False, longest: int = 0) -> None:
        self.text, self.caret, self.has_lines = text, len(text), has_lines
        self.is_all_selected = False
        self._longest = max(longest or (_LONGEST_TEXT if has_lines else _LONGEST_LINE), 2 * len(text))

    def key(self, chord: str) -> None:
        text, caret = self.text, self.caret
        start = text.rfind("\n", 0, caret) + 1
        end = len(text) if (found := text.find("\n", caret)) < 0 else found
        above = text.rfind("\n", 0, max(0, start - 1)) + 1
        below_end = len(text) if (found := text.find("\n", end + 1)) < 0 else found
        moves = {"Left": caret - 1, "Right": caret + 1, "Home": start, "End": end}
        moves |= {
            "Ctrl+Home": 0,
            "Ctrl+End": len(text),
            "Up": min(above + caret - start, start - 1),
            "Down": min(end + 1 + caret - start, below_end),
        }
        match chord:
            case "Backspace" | "Shift+Backspace":
                self._replace(max(0, caret - 1), caret, "")
            case "Ctrl+Backspace":
                self._replace(start, caret, "")
            case "Delete":
                self._replace(caret, caret + 1, "")
            case "Ctrl+A":
                self.is_all_selected = True
            case "Enter" if self.has_lines:
                self._replace(caret, caret, "\n")
            case _ if chord in moves:
                self.put_caret(moves[chord])

    def put_caret(self, index: int) -> None:
        self.caret, self.is_all_selected = max(0, min(index, len(self.text))), False

    def type(self, text: str) -> None:
        """Inserts text at the caret, or raises `UserError` if it does not all fit.

        A typed Enter arrives as a carriage return, and is left to `key`.
        """
        tab = " " if len(text) > 1 else ""  # alone, it is the Tab key
        text = unicodedata.normalize("NFC", text).replace("\t", tab)
        text = text if self.has_lines else text.replace("\n", " ")
        kept = text.translate({ord(letter): None for letter in set(text) if not _is_text(letter)})
        if (length := len(kept) + (0 if self.is_all_selected else len(self.text))) > self._longest:
            raise UserError(f"the box holds {self._longest:,} characters, not {length:,}")
        if kept:
            self._replace(self.caret, self.caret, kept)

    def _replace(self, start: int, end: int, text: str) -> None:
        start, end = (0, len(self.text)) if self.is_all_selected else (start, end)
        self.text = self.text[:start] + text + self.text[end:]
        self.put_caret(start + len(text))
