"""Fixtures that open pages in headless Chromium, and short words for using the site in them."""

import shutil

import pytest

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
# Playwright may miss a request that passes a service worker, so a test that intercepts any needs this.
INTERCEPTED = DESKTOP | {"service_workers": "block"}
LAUNCH = {
    "executable_path": shutil.which("chromium") or shutil.which("chromium-browser"),
    "args": ["--disable-quic", "--disable-smooth-scrolling"],
}
ARROWS = {"u": "ArrowUp", "d": "ArrowDown", "l": "ArrowLeft", "r": "ArrowRight"}


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not LAUNCH["executable_path"]:
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(**LAUNCH)


@pytest.fixture
def new_page(chromium):
    """Opens a page in a browser of its own. A script's error or a breach of the policy fails the test."""
    contexts, errors = [], []

    def new_page(device=DESKTOP):
        contexts.append(chromium.new_context(**device, permissions=["clipboard-read", "clipboard-write"]))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def page(request, new_page):
    return new_page(request.param)


def expect(thing):
    from playwright.sync_api import expect

    return expect(thing)


def walk(page, letters):
    for letter in letters.lower():
        page.keyboard.press(ARROWS[letter])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def stands_at(page, position):
    expect(page.locator("#position")).to_have_text(position)
    fits(page)


def fits(page):
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def join(page, site, name):
    page.goto(f"{site.url}/join")
    page.get_by_label("The name to show").fill(name)
    button(page, "Join").dblclick()
    expect(page.locator("h1")).to_have_text(f"You are {name}")


def open_level(page, site, level):
    page.goto(f"{site.url}/levels/{level.id}")


def sign_out(page, site):
    page.goto(f"{site.url}/join")
    page.get_by_text("Sign out", exact=True).click()
    button(page, "Sign out anyway").click()
    expect(page.locator("#account")).to_have_text("Join")
