"""The one table of board symbols: plain XSB, and our tiles. Everything else here is worked out from it."""

import re
from typing import NamedTuple


class Contents(NamedTuple):
    """What a symbol says is in its cell."""

    is_wall: bool = False
    is_goal: bool = False
    has_box: bool = False
    has_player: bool = False


WALL, FLOOR, GOAL, BOX, BOX_ON_GOAL, PLAYER, PLAYER_ON_GOAL = "#", " ", ".", "$", "*", "@", "+"
CONTENTS = {
    WALL: Contents(is_wall=True),
    FLOOR: Contents(),
    GOAL: Contents(is_goal=True),
    BOX: Contents(has_box=True),
    BOX_ON_GOAL: Contents(is_goal=True, has_box=True),
    PLAYER: Contents(has_player=True),
    PLAYER_ON_GOAL: Contents(is_goal=True, has_player=True),
}
SPIKES = {"^": (0, -1), "v": (0, 1), "<": (-1, 0), ">": (1, 0)}
"""Each kind of spikes, and the way that it points."""
SWITCH, BRIDGE_DOWN, BRIDGE_UP = "!", "=", "~"
"""A drawbridge's symbol says how it starts."""
BRIDGES = BRIDGE_DOWN + BRIDGE_UP
TILES = "".join(SPIKES) + SWITCH + BRIDGES
"""Floor with a side effect. A board with none of these is classic."""
ALIASES = {"p": PLAYER, "P": PLAYER_ON_GOAL, "b": BOX, "B": BOX_ON_GOAL, "-": FLOOR, "_": FLOOR}
"""Other spellings that level files use."""

PAINTED_FLOOR, VOID = "-", " "
"""A board that is being drawn has no walls to say where its floor is, so its rows tell floor from nothing."""

CLASSIC = "".join(CONTENTS)
ALL = CLASSIC + TILES
GOALS = "".join(symbol for symbol, contents in CONTENTS.items() if contents.is_goal)
BOXES = "".join(symbol for symbol, contents in CONTENTS.items() if contents.has_box)
PLAYERS = "".join(symbol for symbol, contents in CONTENTS.items() if contents.has_player)

FLOOR_ALIASES = "".join(alias for alias, symbol in ALIASES.items() if symbol == FLOOR)
_SYMBOLS = {contents: symbol for symbol, contents in CONTENTS.items()}


def symbol_for(*, is_goal: bool, has_box: bool = False, has_player: bool = False) -> str:
    """Returns the symbol of a cell that is not a wall."""
    return _SYMBOLS[Contents(False, is_goal, has_box, has_player)]


def all_but(symbols: str) -> str:
    """Returns every classic symbol that is not one of these."""
    return "".join(symbol for symbol in CLASSIC if symbol not in symbols)


def with_aliases(symbols: str) -> str:
    """Returns the symbols, and every other spelling of them."""
    return symbols + "".join(alias for alias, symbol in ALIASES.items() if symbol in symbols)


def any_of(symbols: str) -> str:
    """Returns a regular expression for one of these symbols."""
    return f"[{re.escape(symbols)}]"
