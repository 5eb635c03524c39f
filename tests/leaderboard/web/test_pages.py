import shutil

import pytest

from tests.boards import TWO_BOXES

pytestmark = pytest.mark.browser
NAME = "<img src=x onerror=alert(1)>/.."


@pytest.fixture
def page():
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        yield browser.new_page(viewport={"width": 360, "height": 740})


def test_joining_submitting_and_watching_on_a_phone(serve_process, page):
    from playwright.sync_api import expect

    site = serve_process()
    errors, requested = [], []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: requested.append(request.url))

    def follow(text):
        page.get_by_text(text).first.click()
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    assert "default-src 'none'" in page.goto(site.url).headers["content-security-policy"]
    follow("Join")
    page.get_by_label("name").fill(NAME)
    follow("Get a token")
    token = page.locator("#token").inner_text()
    for text in ("Choose a level", "Samples", "2. Second"):
        follow(text)

    page.get_by_label("Solution string").fill("RRuu")
    page.get_by_label("Your token").fill(token)
    follow("Verify and submit")
    expect(page.get_by_role("alert")).to_contain_text("move 4 (u)")
    expect(page.get_by_label("Solution string")).to_have_value("RRuu")
    page.get_by_label("Solution string").fill("RRlldRR")
    follow("Verify and submit")
    expect(page.get_by_role("status")).to_contain_text("By moves: record")
    assert site.ranking(TWO_BOXES) == [(NAME, 7, 4)]

    follow(NAME)
    expect(page.locator("h1")).to_have_text(NAME)
    follow("Samples")
    expect(page.locator("table")).to_contain_text(NAME)
    follow(NAME)
    follow("Watch")

    def picture():
        return page.evaluate("document.querySelector('canvas').toDataURL()")

    counts = page.locator("#counts")
    expect(counts).to_contain_text("Move 0 / 7")
    at_start = picture()
    page.get_by_role("button", name="Step").click()
    expect(counts).to_contain_text("Move 1 / 7 · Pushes 1")
    assert picture() != at_start
    page.get_by_role("button", name="Play").click()
    expect(counts).to_have_text("Move 7 / 7 · Pushes 4 · On goals 2 / 2")
    page.locator("#slider").fill("0")
    assert picture() == at_start
    assert ["422" in error for error in errors] == [True]  # the refused solution, and nothing else
    assert all(url.startswith(site.url) for url in requested)
