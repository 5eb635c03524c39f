"""One file of scripts holds `History` and the browser's history to the same decisions.

The named cases' states were worked out from the manual, and the seeded ones' are those of `History`.
"""

import json

import pytest

from puzzle.site.pictures import parsed_level
from tests.cases.history_scripts import FILE, random_case, states

CASES = json.loads(FILE.read_text())
IN_THE_BROWSER = """async ([level, script]) => {
  const { History } = await import("/static/core/history.js");
  let history = new History(level);
  const commands = {
    undo: () => history.undo(), redo: () => history.redo(), restart: () => history.restart(),
    "held-undo": () => history.undo(true), "held-redo": () => history.redo(true),
    "undo-push": () => history.passPush(-1), "redo-push": () => history.passPush(1),
    end: () => history.seek(Infinity),
    reload: () => (history = new History(level, JSON.parse(JSON.stringify(history)))),
  };
  return script.split(" ").map((word) => {
    if (word in commands) commands[word]();
    else if (!isNaN(word)) history.seek(Number(word));
    else [...word].every((letter, index) => history.step(letter, index > 0));
    const { line, moves } = history.toJSON();
    const crossings = (history.canUndoRestart ? "<" : "") + (history.canRedoRestart ? ">" : "");
    return `${line.slice(0, moves)}*${line.slice(moves)}${crossings}`;
  }).join(" ");
}"""


def test_the_game(tmp_path):
    for case in CASES:
        assert states(case, tmp_path) == case["states"], case["name"]


@pytest.mark.browser
def test_the_browser_on_the_file_and_on_more_seeds(serve, new_page, tmp_path):
    page = new_page()
    page.goto(serve().url)
    for case in [*CASES, *map(random_case, range(1000, 1400))]:
        expected = case.get("states") or states(case, tmp_path)
        level = parsed_level(tuple(case["board"]))
        assert page.evaluate(IN_THE_BROWSER, [level, case["script"]]) == expected, case
