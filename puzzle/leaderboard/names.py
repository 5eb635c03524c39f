"""Players' names and published levels' titles."""

import re
import unicodedata

from puzzle.engine.wording import printable
from puzzle.leaderboard.errors import RefusedError

LONGEST_NAME = 32
LONGEST_TITLE = 200
# Unicode's Default_Ignorable_Code_Point, which `unicodedata` does not offer, and the blank Braille pattern.
_BLANK = re.compile(
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    r"\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
    r"\u2800]"
)


def clean(text: str, what: str, longest: int) -> str:
    """Returns a name or a title as it will be shown. Raises `RefusedError` if it is not acceptable."""
    # Composing can shorten a text, but not this much, and it is slow on a long run of accents.
    shown = unicodedata.normalize("NFC", " ".join(text.split())) if len(text) <= 4 * longest else text
    if len(shown) > longest:
        problem = f"is longer than {longest} characters"
    elif printable(shown) != shown:
        problem = "holds a control character"
    elif not name_key(shown):
        problem = "is empty"
    else:
        return shown
    raise RefusedError(422, f"invalid_{what}", f"the {what} {problem}")


def name_key(name: str, *, keeps_unassigned: bool = False) -> str:
    """Returns a key shared by names that differ only in case, Unicode form, spacing or invisible characters.

    `keeps_unassigned` gives the key that version 0.1.0 stored, which kept those that Unicode only reserves.
    """

    def counts(char: str) -> bool:
        category = unicodedata.category(char)
        return (keeps_unassigned and category == "Cn") or not (category == "Cf" or _BLANK.match(char))

    folded = unicodedata.normalize("NFKC", printable(name)).casefold()
    return " ".join(unicodedata.normalize("NFKC", "".join(filter(counts, folded))).split())
