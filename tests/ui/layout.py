from puzzle.render.palette import DEFAULT_PALETTE
from puzzle.ui.screen import GameScreen
from puzzle.ui.widgets import Frame, Pointer

WINDOW_SIZE = (1100, 720)


def lay_out(session, size=WINDOW_SIZE, click=None):
    frame = Frame(*size, DEFAULT_PALETTE, Pointer(click, has_clicked=click is not None))
    return frame, GameScreen(frame, session)


def button_centre(session, label, size=WINDOW_SIZE):
    frame, _ = lay_out(session, size)
    rect = next(button.rect for button in frame.buttons if button.label == label)
    return frame.pixels(rect.left + rect.width / 2), frame.pixels(rect.top + rect.height / 2)
