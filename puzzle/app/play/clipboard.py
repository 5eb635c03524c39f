"""Copying moves and boards from the game, and pasting whatever the clipboard holds."""

from functools import partial

from puzzle.app.dialogs.menu import Choice
from puzzle.app.play.level.playback import Playback
from puzzle.app.play.packs.library import owner_choices
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.game import Game
from puzzle.engine.labels_and_markup import bare_moves
from puzzle.engine.solution_string import format_lurd
from puzzle.engine.solutions.backward_lurd import format_backward
from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.engine.symbols import WALL
from puzzle.protocol.links import is_link, read_shared_link


def copy(play: PlayScreen, game: Game) -> None:
    others = f"{play.key_for('COPY_AS')} offers LURD and the board."
    if game.solved:
        _copy_text(play, game.solution(), f"Copied the solution string. {others}")
    else:
        _copy_text(play, _saved_game(game), f"Copied these moves as a saved game. {others}")


def _saved_game(game: Game) -> str:
    if game.is_backward:
        return format_backward(game.level.player, [*game.undo_stack, *game.redo_stack[::-1]], game.moves)
    return format_saved_game(game)


def _copy_text(play: PlayScreen, text: str, news: str) -> None:
    play.services.clipboard.set_clipboard_text(text)
    play.notices.say(news)


def paste(play: PlayScreen, text: str) -> None:
    if play.is_test_play:
        play.replays.watch_pasted(text)
    elif read_shared_link(text):
        play.host.join_shared_pack(text.strip())
    elif is_link(text):
        play.online.open_link(text)
    elif WALL in bare_moves(text):
        play.library.paste_boards(text)
    elif play.replays.watch_pasted(text) and play.open_level.playback:
        _ask_whose_moves(play, play.open_level.playback)


def _ask_whose_moves(play: PlayScreen, playback: Playback) -> None:
    was_playing, playback.is_playing = playback.is_playing, False

    def answer(is_mine: bool) -> None:
        playback.is_playing = was_playing
        if is_mine:
            play.replays.claim()
            play.read_solutions_again()

    text = (
        "You can watch them either way. Taking over someone else's, or a solver's, makes your line assisted. "
        "A solution of your own counts as solved, and can be submitted."
    )
    play.services.ask("Whose are these moves?", text, owner_choices(answer))


def open_copy_menu(play: PlayScreen, game: Game) -> None:
    level = game.level
    board, lurd = str(level), format_lurd(level.player, game.undo_stack)
    texts = {"the board": board}
    if game.solved:
        texts = {
            "the solution as LURD": lurd,
            "the solution string": game.solution(),
            **texts,
            "the board and the solution": f"{board}\n\nSolution\n{lurd}",
        }
    elif game.is_backward and game.pushes:
        texts = {
            "your backward line": format_backward(level.player, game.undo_stack),
            "a saved game, with what you can redo": _saved_game(game),
            **texts,
        }
    elif game.moves and not game.is_backward:
        texts = {
            "your moves as LURD": lurd,
            "your moves as a string": game.solution(),
            "a saved game, with what you can redo": format_saved_game(game),
            **texts,
        }
    elif game.redo_stack:
        texts["a saved game, with what you can redo"] = _saved_game(game)
    if (shown := play.open_level.game).moves and not shown.solved and (shown.pushes or not shown.is_backward):
        texts["the board as it stands now"] = "\n".join(level.draw(shown.player, shown.boxes))
    choices: list[Choice] = [
        (what[0].upper() + what[1:], partial(_copy_text, play, text, f"Copied {what}."))
        for what, text in texts.items()
    ]
    text = "Forums and other programs take moves as LURD: a letter for each left, up, right or down."
    text = text if len(texts) > 1 else "Once you have moved, you can copy your moves here too."
    keys = [str(number) for number in range(1, len(choices) + 1)]
    play.services.ask("Copy", text, choices, keys=keys)
