"""Asking before a rejoin that would make the player's own line assisted."""

from collections.abc import Callable
from functools import partial

from puzzle.app.dialogs.menu import Choice
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.wording import counted
from puzzle.history.history import History
from puzzle.history.rejoining import Rest

_TITLE = "Rejoin an assisted line?"
_COST = "It makes yours assisted, so a win earns no medal or rank. Your own line is kept."


def ask_before_rejoining(play: PlayScreen, go: Callable[[], None]) -> None:
    """Calls `go`, which may rejoin. Where that has a cost, the player first chooses which line, if any."""
    history, services = play.open_level.visible_history, play.services
    is_free = play.is_test_play or history.goes_on_assisted
    if is_free or not (rest := history.find_rest()) or not rest.line.is_assisted:
        go()
        return

    def follow(chosen: Rest) -> None:
        history.rejoin(chosen)
        go()

    assisted = f"Assisted: {_in_short(history, rest)}", partial(follow, rest)
    if own := history.find_rest(own_only=True):
        services.key_repeat.release_all()
        choices: list[Choice] = [(f"Your own: {_in_short(history, own)}", partial(follow, own)), assisted]
        services.ask(_TITLE, f"{_COST} You can follow a line of your own instead.", choices)
    else:
        services.confirm(_TITLE, _COST, assisted)


def _in_short(history: History, rest: Rest) -> str:
    if rest.wins:
        return f"a win in {counted(len(history.packed_moves) + len(rest.codes), 'move')}"
    return f"goes on for {counted(len(rest.codes), 'move')}, unfinished"
