"""A bar and a count, while long work goes on."""

from puzzle.app.dialogs.waiting import Waiting
from puzzle.ui.widgets.view import View


def waiting_dialog(view: View, waiting: Waiting) -> None:
    frame, progress = view.frame, waiting.progress
    panel = view.dialog_panel(waiting, waiting.title, (560, 130), close="Stop")
    bar = panel.cut_top(10, gap=12)
    frame.panel(bar, view.palette.card, 5)
    if progress.total:
        bar = bar.cut_left(bar.width * (50 * progress.done // progress.total + 1) / 50)
    else:  # a piece of the bar goes to and fro
        bar.cut_left((bar.width - 80) * (1 - abs(waiting.seconds % 2 - 1)))
        bar = bar.cut_left(80)
    frame.panel(bar, view.palette.accent, 5)
    if progress.what:
        total = f" of {progress.total:,}" if progress.total else ""
        frame.text(panel, f"{progress.done:,}{total} {progress.what}", 15, view.palette.muted_text)
