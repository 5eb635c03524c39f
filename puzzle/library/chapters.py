"""The journey's chapters, and the bundled levels that each one visits."""

from typing import NamedTuple


class Stop(NamedTuple):
    """A level on the journey. Its `tip` takes the place of the level's own."""

    pack: str
    number: int
    tip: str = ""
    action: str = ""
    """The name of the game's action that the tip brings in."""


class Chapter(NamedTuple):
    """A stretch of the journey. `look` names the pack whose floor and walls its levels have."""

    title: str
    about: str
    look: str
    stops: tuple[Stop, ...]


def _stops(pack: str, *numbers: int) -> list[Stop]:
    return [Stop(pack, number) for number in numbers]


CHAPTERS = (
    Chapter(
        "First steps",
        "Push, never pull, and take back anything.",
        "tutorial",
        (*_stops("tutorial", 1, 2, 3, 4, 5, 6, 7),),
    ),
    Chapter(
        "Small rooms",
        "Two boxes are enough to go wrong.",
        "courtyard",
        (
            *_stops("courtyard", 1, 2, 3, 4, 5, 6),
            Stop("courtyard", 7, "Try it from the end.", "SWITCH_DIRECTION"),
        ),
    ),
    Chapter(
        "Spikes",
        "The way back is seldom the way you came.",
        "spikes",
        (*_stops("spikes", 1, 2, 3, 4, 5, 6, 7),),
    ),
    Chapter("Manor", "Wings and halls.", "manor", (*_stops("manor", 1, 2, 3, 4, 5, 6, 7),)),
    Chapter(
        "Drawbridges", "A box on a switch.", "drawbridges", (*_stops("drawbridges", 1, 2, 3, 4, 5, 6, 7),)
    ),
)
