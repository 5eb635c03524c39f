"""Where things are in the window, for tests that click on them."""

from puzzle.ui.root import RootView
from puzzle.ui.widgets import lettering

WINDOW_SIZE = (1100, 720)


def shown_texts(root):
    return [stamp.arguments[0] for stamp in root.lay_out().frame.pictures if stamp.draw is lettering.picture]


def button_centre(app, label, size=WINDOW_SIZE):
    frame = RootView(app, size).view.frame
    rect = next(button.rect for button in frame.buttons if button.label == label)
    return frame.pixels(rect.left + rect.width / 2), frame.pixels(rect.top + rect.height / 2)


def cell_centre(app, cell):
    view, viewport = RootView(app, WINDOW_SIZE).view, app.screen.viewport
    corner = view.board_area.left, view.board_area.top
    return [
        view.frame.pixels(corner[axis]) + viewport.origin[axis] + int((cell[axis] + 0.5) * viewport.tile)
        for axis in (0, 1)
    ]
