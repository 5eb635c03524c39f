"""Opening the window, or saying in one sentence why it cannot open."""

import signal
import sys

from puzzle.app.application import App
from puzzle.engine.errors import UserError
from puzzle.engine.wording import excerpt

_ADVICE = {
    "linux": "; on Debian or Ubuntu install libgl1, libxrender1 and libfontconfig1",
    "win32": "; install your graphics card's driver, with OpenGL 3.3",
}


class NoWindowError(UserError):
    """The window cannot open. The message says what this machine lacks."""


def run_window(app: App) -> None:
    # What a missing library or driver raises differs by platform, and some of the types cannot be imported.
    try:
        import arcade

        from puzzle.ui.window.window import GameWindow

        window = GameWindow(app)
    except Exception as error:
        raise NoWindowError(_what_is_missing(error)) from error
    if sys.platform == "darwin":
        from puzzle.ui.window import macos

        macos.ask_before_terminating(window.on_close, app.close)
        macos.sleep_between_ticks()
    signal.signal(signal.SIGTERM, lambda *_: arcade.exit())  # logging out saves the game and any edits
    try:
        window.run()
        window.remember_size()
    finally:
        app.close()


def _what_is_missing(error: Exception) -> str:
    detail = f"{type(error).__name__}: {excerpt(str(error), 80)}"
    if isinstance(error, ModuleNotFoundError) and error.name == "arcade":
        return (
            "the window was not installed, as on Linux for Arm and past Python 3.13 "
            '(with a C compiler, `pip install ".[window]"` adds it)'
        )
    if type(error).__name__ == "NoSuchDisplayException":
        return "there is no display to open a window on"
    if isinstance(error, ImportError | AttributeError | OSError):
        return f"a graphics library is missing ({detail}{_ADVICE.get(sys.platform, '')})"
    return f"no OpenGL 3.3 window could be opened ({detail})"
