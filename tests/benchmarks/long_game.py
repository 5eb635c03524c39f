"""A long game in the browser: what a step and a save cost: python -m tests.benchmarks.long_game"""

import tempfile

from playwright.sync_api import sync_playwright

from puzzle import Level
from puzzle.formats.reading import parse_pack
from tests.benchmarks.measure import report
from tests.benchmarks.page import FRAME_MS, PHONE
from tests.browsers import LAUNCH, open_level
from tests.servers import served_in_a_thread

ROOM = Level.from_text("|".join(["30#", "#@27-#", *["#28-#", f"#{'--$--.-' * 4}#", "#28-#"] * 8, "30#"]))
MOVES, BRANCHES = 100_000, 100
# A random walk, which is undone a little and goes another way until there are enough branches.
MEASURING = """async ([moves, branches]) => {
  const scripts = document.querySelector("script[type=module]").src.replace(/pages.*/, "");
  const { actions, level, played, savedGame } = await import(`${scripts}play/open-level.js`);
  const { save } = await import(`${scripts}play/saving.js`);
  let seed = 1;
  const letter = () => "udlr"[(seed = (seed * 48271) % 2147483647) >> 9 & 3];
  const timed = (work) => { const start = performance.now(); work(); return performance.now() - start; };
  const median = (work) => Array.from({ length: 41 }, work).sort((a, b) => a - b)[20];
  for (let branch = 1; branch <= branches; branch++) {
    while (played.position < (moves * branch) / branches) played.step(letter());
    played.nameLine(`Line ${branch}`);
    played.seek(played.position - 50);
  }
  played.seek(Infinity);
  save();
  const text = localStorage.getItem(`game:${level.id}`);
  return {
    characters: text.length,
    opening: timed(() => new savedGame.constructor(level, text).history.rest),
    step: median(() => timed(actions[letter()])),
    save: median(() => { played.restart(); played.undo(); return timed(save); }),
    list: timed(actions.branches),
  };
}"""


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        served_in_a_thread(f"{folder}/site.sqlite3", {"room": parse_pack(str(ROOM).encode())}, None) as site,
        sync_playwright() as driver,
    ):
        page = driver.chromium.launch(**LAUNCH).new_context(**PHONE).new_page()
        open_level(page, site, ROOM)
        frame, cost = page.evaluate(FRAME_MS), page.evaluate(MEASURING, [MOVES, BRANCHES])
    print(f"{MOVES:,} moves: opened in {cost['opening']:.0f} ms, listed in {cost['list']:.0f} ms")
    report("  the median step, in frames", cost["step"] / frame, at_most=1)
    report("  the median save, in frames", cost["save"] / frame, at_most=1)
    report("  stored characters a move", cost["characters"] / MOVES, at_most=1.2)


if __name__ == "__main__":
    main()
