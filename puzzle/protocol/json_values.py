"""Refusing JSON that would cost much more to read than any valid message."""

import json

from puzzle.protocol.errors import RefusedError

MOST_VALUES = 1_000
MOST_VALUES_IN_A_PACK = 60_000  # the most levels, each with the most rows


def require_few_values(body: bytes, most: int = MOST_VALUES) -> None:
    """Refuses JSON with many values, before parsing makes an object of each and validation an error."""
    text = body.decode(json.detect_encoding(body), "replace").replace(r"\\", "").replace(r"\"", "")
    # A value brings at most two strings, with its key. Outside them, a bracket or a comma comes before it.
    outside_strings = "".join(text.split('"', 4 * most)[::2])
    if sum(map(outside_strings.count, "[{,")) > most:
        raise RefusedError(422, "limit", f"the body holds more values than the limit of {most:,}")
