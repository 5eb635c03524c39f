from puzzle.app.application import App
from puzzle.ui.root import RootView

WINDOW_SIZE = (1100, 720)


def button_centre(session, label, size=WINDOW_SIZE):
    frame = RootView(App(session), size).view.frame
    rect = next(button.rect for button in frame.buttons if button.label == label)
    return frame.pixels(rect.left + rect.width / 2), frame.pixels(rect.top + rect.height / 2)


def cell_centre(session, cell):
    return _centre(RootView(App(session), WINDOW_SIZE).view, session.open_level.camera, cell)


def grid_centre(app, cell):
    return _centre(RootView(app, WINDOW_SIZE).view, app.editor.viewport, cell)


def _centre(view, camera, cell):
    corner = view.board_area.left, view.board_area.top
    return [
        view.frame.pixels(corner[axis]) + camera.origin[axis] + int((cell[axis] + 0.5) * camera.tile)
        for axis in (0, 1)
    ]
