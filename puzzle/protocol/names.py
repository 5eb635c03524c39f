"""Players' names, published packs' names, and the texts that publishers send."""

import re
import unicodedata

from puzzle.engine.wording import printable
from puzzle.protocol.errors import RefusedError

LONGEST_NAME = 32
LONGEST_TITLE = 200
LONGEST_KEY = 255  # as long as a file's name
LONGEST_SOURCE = 64
LONGEST_TIP = 500
LONGEST_DESCRIPTION = 4_000
_LONGEST_SLUG = 40
# Unicode's Default_Ignorable_Code_Point, which `unicodedata` does not offer, and the blank Braille pattern.
_BLANK = re.compile(
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    r"\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
    r"\u2800]"
)


def clean(text: str, what: str, longest: int) -> str:
    """Returns a name or a title as it will be shown. Raises `RefusedError` if it is not acceptable."""
    if shown := clean_optional(text, what, longest):
        return shown
    raise _invalid(what, "is empty")


def clean_optional(text: str, what: str, longest: int) -> str:
    """Does what `clean` does, but returns "" for a text with nothing to see."""
    # Composing can shorten a text, but not this much, and it is slow on a long run of accents.
    shown = unicodedata.normalize("NFC", " ".join(text.split())) if len(text) <= 4 * longest else text
    if len(shown) > longest:
        raise _invalid(what, f"is longer than {longest:,} characters")
    if printable(shown) != shown:
        raise _invalid(what, "holds a control character")
    return shown if any(map(name_key, set(shown))) else ""


def clean_key(text: str) -> str:
    """Returns a publisher's key for a pack. Only its Unicode form is changed, since file systems do that."""
    if len(text) > LONGEST_KEY:
        raise _invalid("name", f"is longer than {LONGEST_KEY} characters")
    clean(text, "name", LONGEST_KEY)
    return unicodedata.normalize("NFC", text)


def clean_description(text: str) -> str:
    """Returns a description as it will be shown, which keeps its line breaks."""
    if len(text) > LONGEST_DESCRIPTION:
        raise _invalid("description", f"is longer than {LONGEST_DESCRIPTION:,} characters")
    lines = (clean_optional(line, "description", LONGEST_DESCRIPTION) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def pack_name(publisher: str, key: str) -> str:
    """Returns a name for a published pack, such as "ann.rooms". No served pack's name holds a dot."""
    return f"{slug(publisher) or 'player'}.{slug(key) or 'pack'}"


def slug(text: str) -> str:
    """Returns a text's ASCII letters and digits, with hyphens between words. It may be empty."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:_LONGEST_SLUG].strip("-")


def name_key(name: str, *, keeps_unassigned: bool = False) -> str:
    """Returns a key shared by names that differ only in case, Unicode form, spacing or invisible characters.

    `keeps_unassigned` gives the key that version 0.1.0 stored, which kept those that Unicode only reserves.
    """

    def counts(char: str) -> bool:
        category = unicodedata.category(char)
        return (keeps_unassigned and category == "Cn") or not (category == "Cf" or _BLANK.match(char))

    folded = unicodedata.normalize("NFKC", printable(name)).casefold()
    return " ".join(unicodedata.normalize("NFKC", "".join(filter(counts, folded))).split())


def search_text(*texts: str) -> str:
    """Returns the texts as one, folded as the words of a search are."""
    joined = " ".join(texts).replace("\n", " ")
    return name_key(joined)[: 4 * len(joined)]  # one ligature can unfold into 18 letters


def _invalid(what: str, problem: str) -> RefusedError:
    return RefusedError(422, f"invalid_{what}", f"the {what} {problem}")


def description(notes: str) -> str:
    """Returns a pack's notes without the key that a level file may put before them."""
    return notes.removeprefix("Description:").lstrip()
