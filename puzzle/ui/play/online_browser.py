"""Tabs, a server's list under them, and the buttons that concern the server as a whole."""

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.online.online_browser import OnlineBrowser, Tab
from puzzle.client.contests import state_in_words
from puzzle.engine.solutions.score import Metric
from puzzle.engine.wording import counted
from puzzle.protocol.names import description
from puzzle.protocol.shapes import Contest, ContestState, PackSummary, Ranked
from puzzle.ui.play.heading import level_name
from puzzle.ui.widgets.frame import CENTRE, LEFT, RIGHT
from puzzle.ui.widgets.lettering import Face
from puzzle.ui.widgets.rect import Rect
from puzzle.ui.widgets.shapes import Icon
from puzzle.ui.widgets.text_box import text_box
from puzzle.ui.widgets.view import GAP, View

_PACK_ROW, _PLAYER_ROW, _BUTTON = 56, 30, 34
_RANK, _COUNT, _WATCH, _SCROLL_BAR = 64, 96, 84, 6 + GAP


def online_browser(view: View, browser: OnlineBrowser) -> None:
    panel = view.dialog_panel(browser, "Online", (900, 860))
    _server_row(view, browser, panel.cut_top(_BUTTON, gap=10))
    _tabs(view, browser, panel.cut_top(_BUTTON, gap=10))
    _news(view, browser, panel.cut_bottom(38, gap=4))
    if browser.tab is Tab.PACKS:
        box, hint = browser.search, "Type to search, or paste a link"
        text_box(view, panel.cut_top(36, gap=10), "Search", box, hint, size=15)
    elif browser.tab is not Tab.CONTESTS:
        _heading(view, browser, panel.cut_top(26, gap=6))
    if not browser.listing.rows:
        _empty_list(view, browser, panel)
    elif draw := {Tab.PACKS: _pack, Tab.CONTESTS: _contest}.get(browser.tab):
        for index, rect in _rows(view, browser, panel, _PACK_ROW):
            draw(view, browser, index, rect)
    else:
        _players(view, browser, panel)


def _server_row(view: View, browser: OnlineBrowser, row: Rect) -> None:
    view.action_button(row.cut_right(222, gap=6), PlayActions.SUBMIT_ALL, primary=True)
    if browser.player:
        view.action_button(row.cut_right(192, gap=6), PlayActions.COPY_SIGN_IN_LINK)
    view.action_button(row.cut_right(178, gap=12), PlayActions.CHANGE_SERVER)
    view.frame.text(row.cut_top(18), browser.server.partition("://")[2], 14, face=Face.BOLD)
    who = f"Signed in as {browser.player}" if browser.player else "Not signed in"
    view.frame.text(row, who, 12.5, view.palette.muted_text)


def _tabs(view: View, browser: OnlineBrowser, row: Rect) -> None:
    frame, palette = view.frame, view.palette
    for tab, rect in zip(Tab, row.columns(len(Tab), 6), strict=True):
        is_open = tab is browser.tab
        frame.clickable_panel(
            rect, tab.value, browser.show, tab, colour=palette.button if is_open else palette.card
        )
        frame.text(rect, tab.value, 15, palette.text if is_open else palette.muted_text, Face.BOLD, CENTRE)
        if is_open:
            frame.panel(rect.inset(10, 0).cut_bottom(3), palette.accent, 1)


def _news(view: View, browser: OnlineBrowser, row: Rect) -> None:
    """Draws the latest notice, which the dialog covers, or else what the keys do."""
    if not browser.listing.rows or browser.tab is Tab.STANDINGS:
        hint = ""
    elif browser.tab in (Tab.PACKS, Tab.CONTESTS):
        hint = "Enter or a click downloads one and plays it. "
    elif browser.listing.hides_solutions:
        hint = "This level's solutions are secret for now. "
    else:
        hint = "Enter or a click watches a solution. "
    view.latest_notice(row, f"{hint}Tab goes to the next list.")


def _heading(view: View, browser: OnlineBrowser, row: Rect) -> None:
    pack, entry = browser.place.pack, browser.place.entry
    row = row.inset(4, 0)
    if browser.listing.rows:
        players = counted(browser.listing.total, "player")
        view.frame.text(row.cut_right(150, gap=GAP), players, 14, view.palette.muted_text, align=RIGHT)
    if contest := browser.listing.contest:
        terms = f"By {contest.by}. {state_in_words(contest)}"
        view.frame.text(row.cut_right(320, gap=GAP), terms, 14, view.palette.muted_text, align=RIGHT)
    view.frame.text(
        row, pack.title if browser.tab is Tab.STANDINGS else level_name(entry), 16, face=Face.BOLD
    )


def _empty_list(view: View, browser: OnlineBrowser, area: Rect) -> None:
    frame, palette, area = view.frame, view.palette, area.centred(620, 130)
    if browser.problem:
        frame.text(area.cut_top(86, gap=GAP), browser.problem, 15, palette.warning, align=CENTRE)
        frame.button(area.centred(144, _BUTTON), "Try again", browser.choose, 0, key="Enter")
        return
    if browser.is_loading:
        text = "Asking the server."
    elif browser.tab is Tab.CONTESTS:
        text = "This server has no contests."
    elif browser.tab is not Tab.PACKS:
        text = "Nobody is ranked here yet."
    else:
        text = "No pack matches that." if browser.search.text else "This server has no packs."
    frame.text(area, text, 15, palette.muted_text, align=CENTRE)


def _rows(view: View, browser: OnlineBrowser, area: Rect, height: float) -> list[tuple[int, Rect]]:
    """Draws the row that fetches more, and returns the index and the place of each other row in view."""
    places = view.scrolling_list(area, browser.cursor, (area.width, height), 5)
    if places and places[-1][0] == len(browser.listing.rows):
        index, rect = places.pop()
        _row_panel(view, browser, index, rect, "Show more")
        view.frame.text(rect, "Show more", 14, view.palette.accent, Face.BOLD, CENTRE)
    return places


def _row_panel(view: View, browser: OnlineBrowser, index: int, rect: Rect, label: str) -> None:
    view.frame.clickable_panel(rect, label, browser.choose, index, is_chosen=index == browser.cursor.index)


def _pack(view: View, browser: OnlineBrowser, index: int, rect: Rect) -> None:
    frame, muted = view.frame, view.palette.muted_text
    pack: PackSummary = browser.listing.rows[index]
    _row_panel(view, browser, index, rect, pack.name)
    rect = rect.centred(rect.width - 28, 42)
    facts = rect.cut_right(190, gap=16)
    frame.text(facts.cut_top(22), counted(pack.levels, "level"), 14, align=RIGHT)
    frame.text(facts, f"Published by {pack.publisher}" if pack.publisher else "", 12.5, muted, align=RIGHT)
    top, title = rect.cut_top(22), pack.title or pack.name
    width = min(frame.text_width(title[:200], 16, Face.BOLD) + 1, top.width * 0.65)
    frame.text(top.cut_left(width, gap=GAP), title, 16, face=Face.BOLD)
    frame.text(top, f"by {pack.author}" if pack.author else "", 13.5, muted)
    frame.text(rect, description(pack.description), 13, muted)


def _contest(view: View, browser: OnlineBrowser, index: int, rect: Rect) -> None:
    frame, palette = view.frame, view.palette
    contest: Contest = browser.listing.rows[index]
    _row_panel(view, browser, index, rect, contest.name)
    rect = rect.centred(rect.width - 28, 42)
    facts, is_open = rect.cut_right(250, gap=16), contest.state is ContestState.OPEN
    colour = palette.accent if is_open else palette.text
    frame.text(facts.cut_top(22), state_in_words(contest), 14, colour, align=RIGHT)
    scoring = f"By {contest.by}, {counted(contest.players, 'player')}"
    frame.text(facts, scoring, 12.5, palette.muted_text, align=RIGHT)
    frame.text(rect.cut_top(22), "Today's level" if contest.day else contest.title, 16, face=Face.BOLD)
    frame.text(
        rect, contest.title if contest.day else description(contest.description), 13, palette.muted_text
    )


def _players(view: View, browser: OnlineBrowser, area: Rect) -> None:
    is_standings, own = browser.tab is Tab.STANDINGS, browser.listing.own
    headings = area.cut_top(20, gap=4)
    headings.cut_right(_SCROLL_BAR)
    total = browser.listing.contest.by if browser.listing.contest else Metric.MOVES
    counts = ("Solved", total.title()) if is_standings else ("Moves", "Pushes")
    for rect, text, align in _cells(browser, headings, "Rank", "Player", *counts):
        view.frame.text(rect, text, 12.5, view.palette.muted_text, align=align)
    if own:
        _own_row(view, browser, own, area.cut_bottom(_PLAYER_ROW + 2, gap=10))
    for index, rect in _rows(view, browser, area, _PLAYER_ROW):
        entry = browser.listing.rows[index]
        _row_panel(view, browser, index, rect, f"Rank {entry.rank}")
        first, second = (entry.solved, getattr(entry, total)) if is_standings else (entry.moves, entry.pushes)
        _player(view, browser, rect, entry.rank, entry.player, first, second)


def _own_row(view: View, browser: OnlineBrowser, own: Ranked, rect: Rect) -> None:
    """Draws the player's row under the list, so that it is seen however far down they are."""
    rect.cut_right(_SCROLL_BAR)
    view.frame.clickable_panel(rect, "Your rank", browser.watch, own, colour=view.palette.background)
    _player(view, browser, rect, own.rank, own.player, own.moves, own.pushes)


def _player(view: View, browser: OnlineBrowser, rect: Rect, rank: int, name: str, *counts: int) -> None:
    frame, palette, is_own = view.frame, view.palette, name == browser.player
    texts = f"{rank:,}", f"{name} (you)" if is_own else name, *(f"{count:,}" for count in counts)
    colour, face = (palette.accent, Face.BOLD) if is_own else (palette.text, Face.REGULAR)
    for cell, text, align in _cells(browser, rect, *texts):
        frame.text(cell, text, 14.5, colour, face, align)
    if _can_watch(browser):
        cell = rect.inset(14, 0).cut_right(_WATCH - 24)
        frame.icon(cell.cut_left(12, gap=6), Icon.PLAY, palette.muted_text)
        frame.text(cell, "Watch", 13, palette.muted_text)


def _cells(browser: OnlineBrowser, row: Rect, *texts: str) -> list[tuple[Rect, str, float]]:
    """Returns the place and the alignment of a row's rank, name and two counts."""
    row = row.centred(row.width - 28, 20)
    if _can_watch(browser):
        row.cut_right(_WATCH)
    rank, second, first = row.cut_left(_RANK), row.cut_right(_COUNT), row.cut_right(_COUNT)
    return list(zip((rank, row, first, second), texts, (LEFT, LEFT, RIGHT, RIGHT), strict=True))


def _can_watch(browser: OnlineBrowser) -> bool:
    return browser.tab is not Tab.STANDINGS and not browser.listing.hides_solutions
