"""puzzle play"""

from puzzle.app.application import App
from puzzle.cli.arguments import Encoding, LevelNumber, OptionalPackName, entry_at, playable, read_and_warn
from puzzle.cli.output import fail, say, warn
from puzzle.library.packs import bundled_packs, find_pack
from puzzle.ui.launch import NoWindowError, run_window


def play(pack_name: OptionalPackName = None, level: LevelNumber = None, encoding: Encoding = None) -> None:
    """Open the game: a pack, or else the level that you left unfinished, or else the title."""
    source = pack = None
    if pack_name is not None or level is not None:
        source = find_pack(pack_name, encoding) if pack_name else bundled_packs()[0]
        pack = read_and_warn(source)
        if level is not None:
            playable(entry_at(pack, level))
    app = App()
    if pack:
        app.play(source, pack, level)
    else:
        app.start()
    open_window(app)


def open_window(app: App) -> None:
    try:
        run_window(app)
    except NoWindowError as error:
        fail(f"{error}, but only play, edit, and replay without --text or --gif need one.")
    if wins := app.autosave.unsaved_wins:
        warn("This could not be saved:")
        say(wins)
