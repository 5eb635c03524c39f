"""Wording for messages, and making other people's text safe to show."""

import math
import re

# Control codes, direction overrides, lone surrogates, and the two code points that XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# What follows the # of a link, or a token on its own.
_SECRET = re.compile(r"(?<=[\w/]#)[\w=-]{12,}|(?<![0-9a-f])[0-9a-f]{41,63}(?![0-9a-f])")


def printable(text: str) -> str:
    """The text as one line that cannot steer a terminal."""
    return _UNPRINTABLE.sub("\ufffd", text).replace("\t", " ")


def without_secrets(text: str) -> str:
    """Returns a message with a link's secret hidden, even if the link is mistyped."""
    return _SECRET.sub("...", text)


def excerpt(text: str, length: int = 30) -> str:
    """Enough of the text to recognise it in an error message."""
    return printable(text if len(text) <= length else text[:length] + "...")


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun, such as "1 box" or "1,200 boxes"."""
    ending = "" if number == 1 else "es" if noun.endswith(("x", "sh", "ch")) else "s"
    return f"{number:,} {noun}{ending}"


def duration(seconds: int) -> str:
    """Returns a wait in seconds, or once it passes a minute, in minutes rounded up."""
    return counted(seconds, "second") if seconds <= 60 else counted(math.ceil(seconds / 60), "minute")
