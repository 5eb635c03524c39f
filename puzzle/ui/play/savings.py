"""A review's marks on the timeline: each stretch where moves can be saved, under a tag with how many."""

from puzzle.app.play.solver.win_review import WinReview, describe
from puzzle.render.palette import mix
from puzzle.solver.review import Saving
from puzzle.ui.widgets.frame import CENTRE
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import View

_SIZE, _HEIGHT = 12.5, 18


def saving_marks(view: View, review: WinReview, track: Rect, span: int) -> None:
    """Draws the marks on a track that spans so many moves. Tags that would overlap are added together."""
    frame, palette = view.frame, view.palette

    def stretch(saving: Saving) -> Rect:
        left, right = (track.left + track.width * moves / span for moves in (saving.start, saving.end))
        return Rect(left, track.top, max(3, right - left), track.height)

    def least_width(saving: Saving) -> float:
        return frame.text_width(_label(saving), _SIZE, Face.BOLD) + 10

    tagged: list[Saving] = []
    for saving in review.savings:
        frame.panel(stretch(saving), palette.warning, 2)
        if tagged and stretch(saving).left <= stretch(tagged[-1]).left + least_width(tagged[-1]):
            tagged[-1] = Saving(tagged[-1].start, saving.end, tagged[-1].moves + saving.moves)
        else:
            tagged.append(saving)
    colour = mix(palette.warning, palette.background, 0.7)
    for saving in tagged:
        under = stretch(saving)
        rect = Rect(under.left, track.top - 11 - _HEIGHT, max(under.width - 2, least_width(saving)), _HEIGHT)
        frame.clickable_panel(rect, f"Saving at move {saving.start}", review.go_to, saving, colour=colour)
        frame.text(rect, _label(saving), _SIZE, palette.text, Face.BOLD, CENTRE)
        if frame.is_hovered(rect):
            view.tip = f"{describe(saving)} Click to go to move {saving.start:,} and try."


def _label(saving: Saving) -> str:
    return f"\N{MINUS SIGN}{saving.moves:,}"
