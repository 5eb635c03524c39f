"""The bar that spans both stacks, with a mark at each push, fork and bookmark, and any rest to rejoin."""

from functools import lru_cache, partial

from puzzle.app.play.assisted_rest import ask_before_rejoining
from puzzle.app.play.level.branch_list import story_of
from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.play.level.rejoin import outcome
from puzzle.app.play.screen import PlayScreen
from puzzle.engine.turning import Turn
from puzzle.engine.wording import counted
from puzzle.history.branches import Branch
from puzzle.history.history import History
from puzzle.history.marks import Mark
from puzzle.history.packed_moves import next_push
from puzzle.history.rejoining import Rest
from puzzle.render.palette import Colour, mix
from puzzle.ui.play.savings import saving_marks
from puzzle.ui.widgets import shapes
from puzzle.ui.widgets.frame import RIGHT
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.view import View

_MARK = 20


def timeline(view: View, play: PlayScreen, row: Rect) -> None:
    frame, palette, open_level, history = (
        view.frame,
        view.palette,
        play.open_level,
        play.open_level.visible_history,
    )
    moves, total = history.game.moves, len(history.packed_moves)
    # Sized by the total alone, so that the bar holds still while it is dragged.
    label = row.cut_right(max(52, frame.text_width(f"{total:,} / {total:,}", 14) + 2), gap=16)
    frame.text(label.centred(label.width, 20), f"{moves:,} / {total:,}", 14, palette.muted_text, align=RIGHT)

    row.cut_left(8)
    rest = _rest_to_show(open_level)
    span = max(total + (len(rest.codes) if rest else 0), 0 if open_level.is_afresh else play.review.length)
    view.timeline = row
    view.draggable(
        row.inset(-10, 0),
        lambda x, _: open_level.seek(round((x - row.left) / row.width * span), slide=False),
    )
    track = row.centred(row.width, 8)
    frame.panel(track, palette.button, 4)
    done = Rect(track.left, track.top, track.width * moves / max(1, span), track.height)
    frame.panel(done, mix(palette.accent, palette.background, 0.25), 4)
    if not open_level.is_afresh:
        saving_marks(view, play.review, track, span)
    if rest:
        _rest(view, play, track, span, rest)
    _marks(view, play, track, span)
    if not total:
        return
    line = Rect(track.left, track.top, track.width * total / span, track.height)
    _pushes(view, line, bytes(history.packed_moves), palette.box)
    if fatal := open_level.shows_forward_line and play.solver_help.fatal_move:
        frame.panel(
            Rect(track.left + track.width * fatal / span - 2.5, track.top - 15, 5, 32), palette.danger, 2
        )
    frame.panel(Rect(done.right - 8, track.top - 4, 16, 16), palette.text, 8)


def _rest_to_show(open_level: OpenLevel) -> Rest | None:
    """Returns the rest, unless it would only tell a player who has started afresh that they are on track."""
    history, best = open_level.visible_history, open_level.best
    if not (rest := history.rest) or not open_level.is_afresh:
        return rest
    is_news = not best or (rest.wins and len(history.packed_moves) + len(rest.codes) < best[0].moves)
    return rest if is_news and history.game.pushes else None


def _rest(view: View, play: PlayScreen, track: Rect, span: int, rest: Rest) -> None:
    """Draws the rest of the line that can be rejoined, as dashes, under what it would come to."""
    frame, palette, history = view.frame, view.palette, play.open_level.history
    total, per_move = len(history.packed_moves), track.width / span
    bar = Rect(track.left + total * per_move, track.top, len(rest.codes) * per_move, track.height)
    colour = palette.warning if rest.line.is_assisted else palette.accent if rest.wins else palette.muted_text
    dashes = max(1, int(bar.width / 12))
    frame.picture(bar, shapes.marks, bytes([255, 0, 0]) * dashes, palette.button)  # over a review's marks too
    frame.picture(bar.inset(0, 2), shapes.marks, bytes([0, 255, 255]) * dashes, colour)
    _pushes(view, bar, rest.codes, mix(palette.box, palette.background, 0.6))
    caption = Rect(20, track.top - 49, track.right - 20, 19)
    frame.text(caption, f"Rejoins {outcome(history, rest)}", 13.5, colour, align=RIGHT)

    def follow(x: float, _: float) -> None:
        moves = min(round((x - track.left) / per_move), total + len(rest.codes))
        go = partial(play.open_level.travel, partial(History.seek_or_rejoin, moves=moves), slide=False)
        if play.services.dialogs.top:  # this drag has asked already
            return
        if moves > len(history.packed_moves):
            play.open_level.seek(len(history.packed_moves), slide=False)
            ask_before_rejoining(play, go)
        else:
            go()

    reach = Rect(bar.left + 8, bar.top - 9, bar.width + 2, bar.height + 18)  # clear of the knob
    view.draggable(reach, follow)
    if frame.is_hovered(reach):
        view.tip = f"Click to follow this line to here. {play.key_for('REDO_ALL')} follows it to its end."


def _pushes(view: View, bar: Rect, codes: bytes, colour: Colour) -> None:
    columns = _push_columns(codes, max(1, int(bar.width / 2)))
    view.frame.picture(Rect(bar.left, bar.top - 9, bar.width, 7), shapes.marks, columns, colour)


def _marks(view: View, play: PlayScreen, track: Rect, total: int) -> None:
    """Draws forks under the track and bookmarks over it. Where two would overlap, the later used is shown."""
    shown: list[tuple[float, Mark]] = []
    for mark in reversed(play.open_level.marks):
        x = track.left + track.width * mark.position / max(1, total)
        if all(abs(x - other_x) >= _MARK or mark.is_fork != other.is_fork for other_x, other in shown):
            shown.append((x, mark))
    for x, mark in shown:
        branch = mark.branch
        rect = Rect(x - _MARK / 2, track.bottom + 4 if mark.is_fork else track.top - 9 - _MARK, _MARK, _MARK)
        label = f"{'Fork' if mark.is_fork else 'Bookmark'} at move {mark.position}"
        view.frame.clickable_panel(rect, label, play.open_level.go_to_mark, mark, colour=view.palette.button)
        colour = view.palette.warning if branch.name else view.palette.accent
        view.frame.icon(rect.inset(3, 3), Icon.FORK if mark.is_fork else Icon.FLAG, colour)
        if view.frame.is_hovered(rect):
            goal = f"switch to this line of {counted(branch.length, 'move')}" if mark.is_fork else "go there"
            title = _title(play, play.open_level.history, branch, play.open_level.camera.turn)
            view.tip = f"{title}. Click to {goal}."


@lru_cache(maxsize=1)
def _title(play: PlayScreen, history: History, branch: Branch, _: Turn) -> str:
    """Returns a branch's title, which is kept while the pointer rests on its mark."""
    return story_of(play.open_level, play.services, history.branches, branch).title


@lru_cache(maxsize=2)
def _push_columns(codes: bytes, count: int) -> bytes:
    """Returns a byte a column, which is 255 where the knob stands just after a push."""
    columns, start = bytearray(count), 0
    while (index := next_push(codes, start, len(codes))) is not None:
        column = ((index + 1) * count - 1) // len(codes)
        columns[column] = 255
        start = max(index + 1, (column + 1) * len(codes) // count)
    return bytes(columns)
