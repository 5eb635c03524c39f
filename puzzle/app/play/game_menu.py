"""The menu that Esc opens."""

from collections.abc import Iterable
from functools import partial

from puzzle.app.dialogs.menu import Choice
from puzzle.app.input.actions import Action
from puzzle.app.play.packs.pack_progress import total_of
from puzzle.app.play.screen import PlayScreen


def open_game_menu(play: PlayScreen, actions: Iterable[Action[PlayScreen]]) -> None:
    packs = play.library.packs()
    here = next(pack for pack in packs if pack.source == play.place.source)
    text = f"{total_of(packs, play.solved)}, and {here.solved:,} of {len(here.level_ids):,} in {here.title}."
    choices: list[Choice] = [("Back to the game", lambda: None)]
    keys = [""]
    for action in filter(play.can, actions):
        choices.append((action.label, partial(play.perform, action)))
        keys.append(play.keymap.label(action))
    play.services.ask("Pushback", text, choices, keys=keys)
