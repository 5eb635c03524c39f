"""The others who have a shared pack open: a row of their names, their pointers, and marks on their levels."""

from puzzle.app.editor.lists import open_authors, open_history
from puzzle.app.editor.screen import EditorScreen
from puzzle.app.editor.shared_session import Author, SharedSession
from puzzle.render.palette import ON_AUTHOR_COLOUR, Colour
from puzzle.ui.widgets.frame import CENTRE, Frame
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.view import GAP, View

_SIZE, _TAG_HEIGHT, _WIDEST_NAME, _ROOM_FOR_MORE, _MOST_MARKS = 12, 20, 110, 58, 6


def authors_row(view: View, editor: EditorScreen, session: SharedSession, row: Rect) -> None:
    """Draws the state of the connection, and each author with their level. A click goes there."""
    frame, palette, others = view.frame, view.palette, session.others
    is_online = session.participant.is_online
    colour = palette.accent if is_online else palette.warning
    row = row.centred(row.width, _TAG_HEIGHT)
    frame.panel(row.cut_left(9, gap=6).centred(9, 9), colour, 5)
    width = frame.text_width(session.status, 13, Face.BOLD) + 1
    frame.text(row.cut_left(width, gap=12), session.status, 13, colour, Face.BOLD)
    if is_online:
        name = f"You: {session.membership.name}"
        _tag(frame, row.cut_left(_tag_width(frame, name), gap=GAP), name, session.own_colour)
    if displaced := editor.history.ledger.authorship.displaced:
        label = f"{len(displaced):,} to bring back"
        rect = row.cut_left(frame.text_width(label, _SIZE, Face.BOLD) + 14, gap=GAP)
        frame.clickable_panel(rect, label, open_history, editor)
        frame.text(rect, label, _SIZE, palette.warning, Face.BOLD, CENTRE)
    if not others:
        frame.text(
            row, "Nobody else is here." if is_online else session.offline_cause, 13, palette.muted_text
        )
    for number, author in enumerate(others):
        where = author.place_in(editor.history.document)
        name_width, where_width = _tag_width(frame, author.name), frame.text_width(where, _SIZE) + 12
        if name_width + where_width + (_ROOM_FOR_MORE if others[number + 1 :] else 0) > row.width:
            more = f"{len(others) - number} more"
            rect = row.cut_left(_ROOM_FOR_MORE - 6)
            frame.clickable_panel(rect, more, open_authors, editor)
            frame.text(rect, more, _SIZE, align=CENTRE)
            break
        rect = row.cut_left(name_width + where_width, gap=6)
        frame.clickable_panel(rect, author.name, editor.go_to_key, author.level)
        _tag(frame, rect.cut_left(name_width), author.name, author.colour)
        frame.text(rect, where, _SIZE, align=CENTRE)


def pointer_tag(frame: Frame, author: Author, x: float, y: float) -> None:
    """Draws an author's name, with its top left corner at this place."""
    _tag(frame, Rect(x, y, _tag_width(frame, author.name), _TAG_HEIGHT), author.name, author.colour)


def marks(view: View, editor: EditorScreen, level: str | None, rect: Rect) -> None:
    """Puts a dot on the top right of a row of the list for each author who is there."""
    row = Rect(rect.left, rect.top - 4, rect.width - GAP, 12)
    for author in editor.authors_at(level)[:_MOST_MARKS]:
        dot = row.cut_right(12, gap=3)
        view.frame.panel(dot.inset(-1, -1), ON_AUTHOR_COLOUR, 7)
        view.frame.panel(dot, author.colour, 6)


def _tag_width(frame: Frame, name: str) -> float:
    return min(_WIDEST_NAME, frame.text_width(name, _SIZE, Face.BOLD) + 14)


def _tag(frame: Frame, rect: Rect, name: str, colour: Colour) -> None:
    frame.panel(rect, colour, 8)
    frame.text(rect.inset(5, 0), name, _SIZE, ON_AUTHOR_COLOUR, Face.BOLD, CENTRE)
