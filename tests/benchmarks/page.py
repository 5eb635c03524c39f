"""A level's page: its weight, and how soon it draws a step: python -m tests.benchmarks.page"""

import random
import statistics
import tempfile

from playwright.sync_api import sync_playwright

from puzzle import Level
from puzzle.formats.reading import parse_pack
from puzzle.library.packs import find_pack
from tests.benchmarks.measure import report
from tests.browsers import LAUNCH, open_level
from tests.servers import served_in_a_thread

SIDE = 255
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}
# For each key: whether the first frame after it painted, and the milliseconds of handling and painting.
# Reading a pixel makes the canvas finish what it would put off.
PRESSING = """async (keys) => {
  const frame = () => new Promise(requestAnimationFrame), results = [];
  const context = document.getElementById("board").getContext("2d"), { clearRect } = context;
  const probe = new OffscreenCanvas(1, 1).getContext("2d");
  let paintedAt;
  context.clearRect = (...area) => { paintedAt = performance.now(); clearRect.apply(context, area); };
  for (const key of keys) {
    for (let rest = 0; rest < 12; rest++) await frame();
    paintedAt = null;
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await null;
    const handling = performance.now() - start;
    await frame();
    probe.drawImage(context.canvas, 0, 0);
    probe.getImageData(0, 0, 1, 1);
    results.push([paintedAt !== null, handling + performance.now() - paintedAt]);
  }
  return results;
}"""
FRAME_MS = """async () => {
  const times = [];
  while (times.length < 31) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]).sort((a, b) => a - b)[15];
}"""
KEYS = (["ArrowRight"] * 5 + ["z"] * 5) * 3


def largest(symbols, weights):
    """A board of random cells. The player in its middle has a box to push to the right."""
    rng, inside = random.Random(1), SIDE - 2
    rows = [rng.choices(symbols, weights, k=inside) for _ in range(inside)]
    for y in range(inside):  # corridors join every cell
        rows[y] = [
            ("-" if each == "#" and (y % 3 == 0 or x % 3 == 0) else each) for x, each in enumerate(rows[y])
        ]
    rows[inside // 2][120:130] = "@-$------."
    text = "".join(map("".join, rows))
    text = text.replace("$", "-", max(0, text.count("$") - text.count(".")))
    text = text.replace(".", "-", text.count(".") - text.count("$"))
    return Level(
        ["#" * SIDE, *(f"#{text[at : at + inside]}#" for at in range(0, len(text), inside)), "#" * SIDE]
    )


def kilobytes_sent(browser, site, level):
    """All that a first visit fetches for the page itself, with headers."""
    page, requests = browser.new_context(**PHONE, service_workers="block").new_page(), []
    page.on("requestfinished", lambda request: requests.append(request))
    open_level(page, site, level)
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    page.close()
    return sum(each["responseHeadersSize"] + each["responseBodySize"] for each in sizes) / 1000


def time_steps(browser, site, name, level):
    page = browser.new_context(**PHONE).new_page()
    open_level(page, site, level)
    page.wait_for_load_state("networkidle")
    frame = page.evaluate(FRAME_MS)
    for view, keys in ("as it opens", ""), ("at 8 pixels a cell", "----"), ("whole", "0"):
        for key in keys:
            page.keyboard.press(key)
        drawn, times = zip(*page.evaluate(PRESSING, KEYS), strict=True)
        assert page.locator("#position").inner_text() == "0 / 5"
        assert all(drawn), "a step was not drawn in the next frame"
        print(f"{name}, {view}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
        report("  the median step, in frames", statistics.median(times) / frame, at_most=1)
    page.close()


def main():
    huge = {"boxes": largest("-#$.", [35, 30, 17.5, 17.5]), "tiles": largest("^v<>!=~$.", [10] * 7 + [1, 1])}
    levels = {"drawbridges' last": find_pack("drawbridges").read().entries[-1].level} | huge
    packs = {"measured": parse_pack("\n\n".join(map(str, levels.values())).encode())}
    with (
        tempfile.TemporaryDirectory() as folder,
        served_in_a_thread(f"{folder}/site.sqlite3", packs, None) as site,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(**LAUNCH)
        for name, level in levels.items():
            print(f"{name}: {len(level.boxes):,} boxes, {len(level.tiles):,} tiles")
            report("  the page as sent, in KB", kilobytes_sent(browser, site, level), at_most=150)
        for name, level in huge.items():
            time_steps(browser, site, name, level)


if __name__ == "__main__":
    main()
