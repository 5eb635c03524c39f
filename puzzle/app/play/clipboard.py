"""Copying moves and boards from the game, and pasting whatever the clipboard holds."""

from functools import partial

from puzzle.app.dialogs.menu import Choice
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.solutions.lurd import format_lurd, format_saved_game
from puzzle.engine.surroundings import bare_moves
from puzzle.engine.symbols import WALL
from puzzle.leaderboard.links import is_link, read_shared_link


def copy(play: PlayScreen) -> None:
    game, others = play.open_level.game, f"{play.key_for('COPY_AS')} offers LURD and the board."
    if game.solved:
        _copy_text(play, game.solution(), f"Copied the solution string. {others}")
    else:
        _copy_text(play, format_saved_game(game), f"Copied these moves as a saved game. {others}")


def _copy_text(play: PlayScreen, text: str, news: str) -> None:
    play.services.clipboard.set_clipboard_text(text)
    play.notices.say(news)


def paste(play: PlayScreen) -> None:
    with play.notices.showing_errors("Cannot use the clipboard"):
        text = play.services.clipboard.get_clipboard_text()
        if read_shared_link(text) and not play.is_test_play:
            play.host.join_shared_pack(text.strip())
        elif is_link(text) and not play.is_test_play:
            play.online.open_link(text)
        elif WALL in bare_moves(text) and not play.is_test_play:
            play.library.paste_boards(text)
        else:
            play.open_level.watch_pasted(text)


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
        (what[0].upper() + what[1:], partial(_copy_text, play, text, f"Copied {what}."))
        for what, text in texts.items()
    ]
    text = "Forums and other programs take moves as LURD: a letter for each left, up, right or down."
    text = text if game.moves else "Once you have moved, you can copy your moves here too."
    keys = [str(number) for number in range(1, len(choices) + 1)]
    play.services.ask("Copy", text, choices, keys=keys)
