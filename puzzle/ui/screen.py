"""The game's screen: a tip, the board and its controls, beside a column of counters and a card."""

from puzzle.app.actions import Action, Mode, keys_for
from puzzle.app.playback import Playback
from puzzle.app.session import Session, Win
from puzzle.engine.printable import counted
from puzzle.ui.lettering import Face
from puzzle.ui.rect import Rect
from puzzle.ui.shapes import Icon
from puzzle.ui.widgets import CENTRE, Frame

_GAP = 8
_BUTTON_HEIGHT = 38
_KEY_HELP = [
    ("Walk and push", "Arrows"),
    ("Redo everything", "End"),
    ("Copy your moves", "Ctrl+C"),
    ("Paste a solution", "Ctrl+V"),
]


class GameScreen:
    """One pass. It leaves `board_area` for the board, and in `clicked` what a click asked for."""

    def __init__(self, frame: Frame, session: Session) -> None:
        self.clicked: Action | None = None
        self._frame, self._session, self._palette = frame, session, frame.palette
        area = frame.area.inset(0, 0)
        self._side_column(area.cut_right(332))
        area = area.inset(20, 0)
        self._tip(area.cut_top(72).inset(0, 6))
        self._controls(area.cut_bottom(88))
        self.board_area = area

    def _button(
        self, rect: Rect, label: str, action: Action, icon: Icon | None = None, *, primary: bool = False
    ) -> None:
        key = keys_for(action, self._session.mode)[0]
        if self._frame.button(rect, label, key, icon, enabled=self._session.can(action), primary=primary):
            self.clicked = action

    def _tip(self, rect: Rect) -> None:
        if notice := self._session.notice:
            colour = self._palette.warning if notice.is_problem else self._palette.accent
            self._frame.text(rect, notice.text, 14.5, colour, align=CENTRE)
        elif self._session.mode is Mode.PLAYING:
            self._frame.text(rect, self._session.entry.tip, 15.5, align=CENTRE)

    def _controls(self, rect: Rect) -> None:
        if playback := self._session.playback:
            row = rect.centred(566, 46)
            start, back, play, forward = (row.cut_left(width, _GAP) for width in (118, 132, 152, 140))
            self._button(start, "Start", Action.RESTART, Icon.RESTART)
            self._button(back, "Back", Action.UNDO, Icon.UNDO)
            label, icon = ("Pause", Icon.PAUSE) if playback.is_playing else ("Play", Icon.PLAY)
            self._button(play, label, Action.PLAY_OR_PAUSE, icon, primary=True)
            self._button(forward, "Step", Action.REDO, Icon.REDO)
        else:
            undo, redo, restart = rect.centred(540, 46).columns(3, _GAP)
            self._button(
                undo,
                "Undo restart" if self._session.play.can_undo_restart else "Undo",
                Action.UNDO,
                Icon.UNDO,
            )
            self._button(redo, "Redo", Action.REDO, Icon.REDO)
            self._button(restart, "Restart", Action.RESTART, Icon.RESTART)

    def _side_column(self, column: Rect) -> None:
        session = self._session
        self._frame.panel(column, self._palette.panel, radius=0)
        column = column.inset(18, 18)
        self._heading(column)
        previous, following = column.cut_top(_BUTTON_HEIGHT, gap=14).columns(2, _GAP)
        self._button(previous, "Previous", Action.PREVIOUS_LEVEL)
        if self._frame.button(following, "Next", "PgDn", enabled=session.can(Action.NEXT_LEVEL)):
            self.clicked = Action.NEXT_LEVEL
        self._counters(column)
        if session.playback:
            self._replay_card(column, session.playback)
        elif session.win:
            self._win_card(column, session.win)
        else:
            self._play_card(column)

    def _heading(self, column: Rect) -> None:
        frame, entry, pack = self._frame, self._session.entry, self._session.pack
        row, place = column.cut_top(20), f"{entry.number} of {len(pack.entries)}"
        frame.text(
            row.cut_right(frame.text_width(place, 14) + 1, gap=12), place, 14, self._palette.muted_text
        )
        frame.text(row, pack.title, 14, self._palette.muted_text)
        title = f"Level {entry.title}" if entry.title.isdigit() else entry.title
        size = 25 if frame.text_width(title[:100], 25, Face.BOLD) <= column.width else 16
        frame.text(column.cut_top(44, gap=4), title, size, face=Face.BOLD)

    def _counters(self, column: Rect) -> None:
        game = self._session.game
        moves, pushes = column.cut_top(62, gap=_GAP).columns(2, _GAP)
        for rect, label, value in ((moves, "Moves", game.moves), (pushes, "Pushes", game.pushes)):
            self._frame.panel(rect, self._palette.card)
            inside = rect.inset(14, 7)
            self._frame.text(inside.cut_top(18), label, 13, self._palette.muted_text)
            self._frame.text(inside, f"{value:,}", 24, face=Face.BOLD)
        history = column.cut_top(40, gap=14)
        self._frame.panel(history, self._palette.card)
        self._fact(history.inset(14, 0), "History", f"{game.moves:,} / {game.moves + len(game.redo_stack):,}")

    def _fact(self, row: Rect, label: str, value: str) -> None:
        self._frame.text(
            row.cut_right(self._frame.text_width(value, 16, Face.BOLD) + 1), value, 16, face=Face.BOLD
        )
        self._frame.text(row, label, 13, self._palette.muted_text)

    def _card(self, column: Rect, height: float, title: str, icon: Icon) -> Rect:
        card = column.cut_top(height)
        self._frame.panel(card, self._palette.card)
        card = card.inset(14, 14)
        heading = card.cut_top(28, gap=4)
        self._frame.icon(heading.cut_left(22, gap=8), icon, self._palette.accent)
        self._frame.text(heading, title, 21, self._palette.accent, Face.BOLD)
        return card

    def _play_card(self, column: Rect) -> None:
        if best := self._session.best:
            card = self._card(column, 118 + 26 * len(best) - 12, "Solved before", Icon.TICK)
            labels = ["Your best"] if len(best) == 1 else ["Fewest moves", "Fewest pushes"]
            for label, solution in zip(labels, best, strict=True):
                self._fact(
                    card.cut_top(26),
                    f"{label} (moves / pushes)" if len(best) == 1 else label,
                    f"{solution.moves:,} / {solution.pushes:,}",
                )
            self._button(card.cut_bottom(_BUTTON_HEIGHT), "Watch your best", Action.WATCH)
        for label, key in reversed(_KEY_HELP):
            row = column.cut_bottom(28).inset(4, 0)
            self._frame.key_cap(row, key, self._palette.card, self._palette.muted_text)
            self._frame.text(row, label, 14, self._palette.muted_text)

    def _win_card(self, column: Rect, win: Win) -> None:
        frame, score = self._frame, win.score
        card = self._card(column, min(column.height, 400), "Solved!", Icon.TICK)
        frame.text(
            card.cut_top(22),
            f"{counted(score.moves, 'move')}, {counted(score.pushes, 'push')}",
            16,
            face=Face.BOLD,
        )
        frame.text(card.cut_top(20, gap=_GAP), win.verdict, 13.5, self._palette.muted_text)
        is_last = not self._session.can(Action.NEXT_LEVEL)
        for label, action in [
            ("That was the last level" if is_last else "Next level", Action.NEXT_LEVEL),
            ("Watch replay", Action.WATCH),
            ("Save as file", Action.SAVE_FILE),
            ("Copy", Action.COPY),
        ]:
            self._button(
                card.cut_bottom(_BUTTON_HEIGHT, gap=6), label, action, primary=action is Action.NEXT_LEVEL
            )
        card.cut_bottom(4)
        frame.panel(card, self._palette.background, 7)
        frame.text(card.inset(10, 6), score.solution, 12.5, self._palette.muted_text, Face.MONO)

    def _replay_card(self, column: Rect, playback: Playback) -> None:
        card = self._card(column, 230, "Replay", Icon.PLAY)
        self._fact(card.cut_top(28, gap=4), "Speed", f"{counted(playback.speed, 'move')} a second")
        slower, faster = card.cut_top(_BUTTON_HEIGHT).columns(2, 6)
        self._button(slower, "Slower", Action.SLOWER)
        self._button(faster, "Faster", Action.FASTER)
        self._button(card.cut_bottom(_BUTTON_HEIGHT, gap=6), "Back to your game", Action.LEAVE_REPLAY)
        self._button(card.cut_bottom(_BUTTON_HEIGHT), "Take over from here", Action.TAKE_OVER)
