"""The menu that Esc opens."""

from collections.abc import Sequence
from functools import partial

from puzzle.app.dialogs.menu import Choice
from puzzle.app.input.actions import Action
from puzzle.app.play.packs.pack_progress import total_of
from puzzle.app.play.screen import PlayScreen

Actions = Sequence[Action[PlayScreen]]


def open_game_menu(play: PlayScreen, of_level: Actions, others: Actions) -> None:
    packs = play.library.packs()
    here = next(pack for pack in packs if pack.source == play.place.source)
    text = f"{total_of(packs, play.solved)}, and {here.solved:,} of {len(here.level_ids):,} in {here.title}."
    this_level = "This level", partial(_ask, play, "This level", "", [], of_level)
    _ask(play, "Pushback", text, [("Back to the game", lambda: None), this_level], others)


def _ask(play: PlayScreen, title: str, text: str, first: list[Choice], actions: Actions) -> None:
    """Offers the `first` choices, and then those of the actions that can be done now."""
    possible = list(filter(play.can, actions))
    choices = first + [(action.label, partial(play.perform, action)) for action in possible]
    play.services.ask(title, text, choices, keys=[""] * len(first) + list(map(play.keymap.label, possible)))
