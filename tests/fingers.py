"""Real touches on a page in Chromium, and where things are on its screen."""

from tests.browsers import PHONE

LARGEST_WHOLE_TILE = 84  # as in camera.js


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def middle(thing):
    box = thing.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def cell(page, level, x, y):
    """Where a cell is on the screen, once the board is drawn, while all of it is in view."""
    page.wait_for_function("() => document.getElementById('board').hasAttribute('width')")
    box = page.locator("#board").bounding_box()
    tile = min(box["width"] / level.width, box["height"] / level.height, LARGEST_WHOLE_TILE)
    left, top = middle(page.locator("#board"))
    return left + tile * (x - (level.width - 1) / 2), top + tile * (y - (level.height - 1) / 2)


class Fingers:
    """Each moment has a point for each finger. The page is told that `seconds` lie between moments."""

    def __init__(self, page, seconds=0.008):
        self._session, self._seconds = page.context.new_cdp_session(page), seconds
        self._now, self._are_down = page.evaluate("Date.now() / 1000"), False

    def move(self, *moments):
        for points in moments:
            self._send("touchMove" if self._are_down else "touchStart", points)
        return self

    def lift(self):
        self._send("touchEnd", [])

    def _send(self, kind, points):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": kind, "touchPoints": fingers, "timestamp": self._now}
        self._session.send("Input.dispatchTouchEvent", event)
        self._now, self._are_down = self._now + self._seconds, bool(points)


def touch(page, *moments):
    Fingers(page).move(*moments).lift()


def line(start, end):
    """The moments of one finger that goes straight."""
    return [[tuple(a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))] for step in range(6)]


def drag(page, start, end):
    Fingers(page, seconds=0.1).move(*line(start, end)).lift()
