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


def _stops(*stops: str | Stop) -> tuple[Stop, ...]:
    """Reads each text as a pack's name and a level's number."""
    return tuple(
        Stop(each.split()[0], int(each.split()[1])) if isinstance(each, str) else each for each in stops
    )


_DRAGGING = "These are long hauls. Drag a box to where it should go, and the walking is done for you."
_BRANCHES = "Try one plan, undo it and try another. Both are kept as branches, and you can go back to either."
_BACKWARDS = "Some levels are plain from their end. Where must the box have come from?"
_BACKWARDS_AGAIN = "This one is easier from its end. Which push must come last, and which before that?"

# fmt: off
CHAPTERS = (
    Chapter("First steps", "Push, never pull, and take back anything.", "tutorial", _stops(
        "tutorial 1", "tutorial 2", "tutorial 4", "tutorial 5", "tutorial 6", "tutorial 8", "keepsakes 1",
    )),
    Chapter("Spikes", "The way back is not the way you came.", "spikes", _stops(
        "spikes 1", "spikes 2", "spikes 3", "moat 1", "spikes 4", Stop("moat", 3, _BRANCHES, "BRANCHES"),
        "moat 5",
    )),
    Chapter("Wrong way", "The push that looks right seldom is.", "keepsakes", _stops(
        "tutorial 10", "keepsakes 2", Stop("tutorial", 11, _BACKWARDS, "SWITCH_DIRECTION"), "keepsakes 3",
        Stop("clockwork", 1, _DRAGGING), "clockwork 2", "keepsakes 4",
    )),
    Chapter("Drawbridges", "A box on a switch swings every bridge.", "drawbridges", _stops(
        "drawbridges 1", "drawbridges 2", "drawbridges 3", "moat 2", "drawbridges 4", "moat 4", "moat 6",
    )),
    Chapter("After you", "Boxes that are in each other's way.", "courtyard", _stops(
        "mirrors 2", "keepsakes 5", "clockwork 3", "keepsakes 6", "mirrors 5", "keepsakes 7", "keepsakes 8",
    )),
    Chapter("Last first", "Start from the goals, and work back.", "clockwork", _stops(
        Stop("clockwork", 7, _BACKWARDS_AGAIN, "SWITCH_DIRECTION"), "clockwork 4", "stockroom 1",
        "stockroom 10", "clockwork 8", "manor 14", "clockwork 9",
    )),
    Chapter("Nearly done", "What looks finished must come apart.", "mirrors", _stops(
        "mirrors 4", "keepsakes 9", "keepsakes 10", "mirrors 8", "keepsakes 11", "tapestry 2", "keepsakes 14",
    )),
    Chapter("Patterns", "Many boxes, and one thing to see.", "tapestry", _stops(
        "tapestry 1", "mirrors 19", "tapestry 3", "keepsakes 12", "tapestry 4", "tapestry 5", "tapestry 6",
    )),
    Chapter("Long hauls", "Make room first, and deliver later.", "manor", _stops(
        "clockwork 5", "manor 19", "mirrors 18", "moat 7", "keepsakes 13", "spikes 16", "clockwork 6",
    )),
    Chapter("The keep", "All that you have learnt, behind a moat.", "moat", _stops(
        "drawbridges 6", "moat 8", "moat 9", "drawbridges 11", "moat 10", "drawbridges 19", "moat 11",
    )),
)
# fmt: on
