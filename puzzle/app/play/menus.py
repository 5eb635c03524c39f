"""The game's two menus: the one that Esc opens, and the ways to copy."""

from collections.abc import Iterable
from functools import partial

from puzzle.app.dialogs.menu import Choice, Menu
from puzzle.app.input.actions import Action
from puzzle.app.play.pack_progress import total_of
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.solutions.lurd import format_lurd, format_saved_game


def open_game_menu(play: PlayScreen, actions: Iterable[Action[PlayScreen]]) -> None:
    packs = play.library.packs()
    here = next(pack for pack in packs if pack.source == play.place.source)
    text = f"{total_of(packs, play.solved)}, and {here.solved:,} of {len(here.level_ids):,} in {here.title}."
    choices: list[Choice] = [("Back to the game", lambda: None)]
    keys = [""]
    for action in filter(play.can, actions):
        choices.append((action.label, partial(play.perform, action)))
        keys.append(play.keymap.label(action))
    play.services.dialogs.open(Menu("Pushback", text, choices, play.notices, keys=keys))


def open_copy_menu(play: PlayScreen) -> None:
    game, level = play.open_level.game, play.open_level.level
    board, lurd = str(level), format_lurd(level.player, game.undo_stack)
    texts = {"the board": board}
    if game.solved:
        texts = {
            "the solution as LURD": lurd,
            "the solution string": game.solution(),
            **texts,
            "the board and the solution": f"{board}\n\nSolution\n{lurd}",
        }
    elif game.moves:
        texts = {
            "your moves as LURD": lurd,
            "your moves as a string": game.solution(),
            "a saved game, with what you can redo": format_saved_game(game),
            **texts,
            "the board as it stands now": "\n".join(level.draw(game.player, game.boxes)),
        }
    choices: list[Choice] = [
        (what[0].upper() + what[1:], partial(play.copy_text, text, f"Copied {what}."))
        for what, text in texts.items()
    ]
    text = "Forums and other programs take moves as LURD: a letter for each left, up, right or down."
    text = text if game.moves else "Once you have moved, you can copy your moves here too."
    keys = [str(number) for number in range(1, len(choices) + 1)]
    play.services.dialogs.open(Menu("Copy", text, choices, play.notices, keys=keys))
