"""Backing up and restoring from the game's menu."""

import os
import time
from functools import partial
from pathlib import Path

from puzzle import folders
from puzzle.app.dialogs.file_chooser import FileChooser
from puzzle.app.dialogs.menu import Choice
from puzzle.app.play.screen import PlayScreen
from puzzle.backup.backup_file import ENDING
from puzzle.backup.whole import back_up_to, restore_from
from puzzle.engine.wording import printable


def open_backup_menu(play: PlayScreen) -> None:
    choices: list[Choice] = [
        ("Back up everything", partial(_ask_to_back_up, play)),
        ("Restore a backup", partial(_ask_to_restore, play)),
    ]
    text = "One file holds your packs, solutions, games, settings and names, to keep or to take elsewhere."
    play.services.ask("Back up or restore", text, choices)


def _ask_to_back_up(play: PlayScreen) -> None:
    services = play.services

    def write(path: Path, *, overwrite: bool) -> None:
        _save(play)
        work = partial(back_up_to, path, overwrite=overwrite)
        services.wait_for("Backing up", work, lambda said: _report(play, "Backed up", said))

    def accept(path: Path) -> None:
        path = path if path.suffix else path.with_suffix(ENDING)
        if os.path.exists(path):
            text = f"{path.name} exists already. A copy of it will be kept."
            services.confirm("Replace the file?", text, ("Replace it", partial(write, path, overwrite=True)))
        else:
            write(path, overwrite=False)

    note = "Keep the file private: it can sign in to leaderboards as you."
    name = time.strftime("%Y-%m-%d") + ENDING
    services.dialogs.open(
        FileChooser("Back up everything", note, folders.exports(), [], accept, name=name, endings=(ENDING,))
    )


def _ask_to_restore(play: PlayScreen) -> None:
    services = play.services

    def show(said: list[str]) -> None:
        services.preferences.read()
        services.submitter.send_waiting()
        play.open(play.place, is_resumed=True)  # which reads its game again
        _report(play, "Restored", said)

    def accept(path: Path) -> None:
        _save(play)
        services.wait_for(f"Restoring {path.name}", partial(restore_from, path), show)

    note = "The backup is merged with what you have here, and nothing of either is lost."
    services.dialogs.open(
        FileChooser(
            "Restore a backup", note, folders.exports(), [], accept, verb="Restore", endings=(ENDING,)
        )
    )


def _save(play: PlayScreen) -> None:
    play.autosave.save()
    play.services.preferences.save()


def _report(play: PlayScreen, title: str, sentences: list[str]) -> None:
    """Opens a dialog, since there may be more to say than a notice holds."""
    play.services.ask(title, printable(" ".join(sentences)), [("Back to the game", lambda: None)])
