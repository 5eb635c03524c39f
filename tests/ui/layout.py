from puzzle.app.application import Workbench
from puzzle.ui.root import Desk

WINDOW_SIZE = (1100, 720)


def button_centre(session, label, size=WINDOW_SIZE):
    frame = Desk(Workbench(session), size).view.frame
    rect = next(button.rect for button in frame.buttons if button.label == label)
    return frame.pixels(rect.left + rect.width / 2), frame.pixels(rect.top + rect.height / 2)


def cell_centre(session, cell):
    return _centre(Desk(Workbench(session), WINDOW_SIZE).view, session.stage.camera, cell)


def grid_centre(bench, cell):
    return _centre(Desk(bench, WINDOW_SIZE).view, bench.editor.lens, cell)


def _centre(view, camera, cell):
    corner = view.board_area.left, view.board_area.top
    return [
        view.frame.pixels(corner[axis]) + camera.origin[axis] + int((cell[axis] + 0.5) * camera.tile)
        for axis in (0, 1)
    ]
