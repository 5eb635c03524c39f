"""Players' names and published levels' titles."""

import re
import unicodedata

from puzzle.engine.printable import printable
from puzzle.leaderboard.refusals import RefusedError

LONGEST_NAME = 32
LONGEST_TITLE = 200
# Variation selectors, joiners and fillers: they draw nothing, but Unicode does not class them as formatting.
_BLANK = re.compile(r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def clean(text: str, what: str, longest: int) -> str:
    """The text as it will be shown."""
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


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", printable(name)).casefold()
    visible = "".join(char for char in _BLANK.sub("", folded) if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).split())
