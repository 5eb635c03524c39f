"""The board symbols: plain XSB, and our tiles."""

import re

WALL, FLOOR, GOAL, BOX, BOX_ON_GOAL, PLAYER, PLAYER_ON_GOAL = "#", " ", ".", "$", "*", "@", "+"
GOALS = GOAL + BOX_ON_GOAL + PLAYER_ON_GOAL
BOXES = BOX + BOX_ON_GOAL
PLAYERS = PLAYER + PLAYER_ON_GOAL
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

CLASSIC = WALL + FLOOR + GOAL + BOXES + PLAYERS
ALL = CLASSIC + TILES

FLOOR_ALIASES = "".join(alias for alias, symbol in ALIASES.items() if symbol == FLOOR)


def symbol_for(*, is_goal: bool, has_box: bool = False, has_player: bool = False) -> str:
    """Returns the symbol of a cell that is not a wall."""
    off_goal, on_goal = tuple(PLAYERS if has_player else BOXES if has_box else FLOOR + GOAL)
    return on_goal if is_goal else off_goal


def all_but(symbols: str) -> str:
    """Returns every classic symbol that is not one of these."""
    return "".join(symbol for symbol in CLASSIC if symbol not in symbols)


def with_aliases(symbols: str) -> str:
    """Returns the symbols, and every other spelling of them."""
    return symbols + "".join(alias for alias, symbol in ALIASES.items() if symbol in symbols)


def any_of(symbols: str) -> str:
    """Returns a regular expression for one of these symbols."""
    return f"[{re.escape(symbols)}]"
