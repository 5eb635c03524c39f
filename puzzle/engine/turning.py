"""Rotating and mirroring rows of one length. Spikes turn with them."""

from collections.abc import Sequence

_ROTATED_SPIKES, _MIRRORED_SPIKES = str.maketrans("^>v<", ">v<^"), str.maketrans("<>", "><")


def rotated(rows: Sequence[str]) -> tuple[str, ...]:
    """Returns the rows turned a quarter clockwise."""
    return tuple("".join(column).translate(_ROTATED_SPIKES) for column in zip(*reversed(rows), strict=True))


def mirrored(rows: Sequence[str]) -> tuple[str, ...]:
    """Returns the rows with left and right swapped."""
    return tuple(row[::-1].translate(_MIRRORED_SPIKES) for row in rows)
