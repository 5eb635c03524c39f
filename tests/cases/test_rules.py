"""One file of cases holds `Game` and the browser's rules to the same behaviour.

A script's words are steps, `undo`, `redo`, or a number to seek to. `accepted` has y or n for each, and - for
a seek. The expected values come from the naive model in the engine's tests.
"""

import json
from pathlib import Path

import pytest

from puzzle import Game, Level
from puzzle.engine.solution_string import format_records
from puzzle.engine.solutions.lurd import DIRECTIONS
from puzzle.site.playable import parsed_level
from puzzle.site.static_files import address

CASES = json.loads(Path(__file__).with_name("rules.json").read_text())
IN_THE_BROWSER = """async ([scripts, level, script]) => {
  const { BOX, Game } = await import(`${scripts}core/game.js`);
  const steps = { u: [0, -1], d: [0, 1], l: [-1, 0], r: [1, 0] }, game = new Game(level), boxes = [];
  const accepted = script.split(" ").map((word) => {
    if (!isNaN(word)) return game.seek(Number(word)), "-";
    return (word in steps ? game.step(...steps[word]) : game[word]()) ? "y" : "n";
  }).join("");
  for (let x = 0; x < level.cells[0].length; x++) {
    for (let y = 0; y < level.cells.length; y++) if (game.has(BOX, x, y)) boxes.push([x, y]);
  }
  const { player, pushes, solved } = game, redo = [...game.redoStack].reverse().join(";");
  return { accepted, player, boxes, pushes, solved, solution: game.solution(), redo };
}"""


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_engine(case):
    game, accepted = Game(Level(case["board"])), ""
    for word in case["script"].split():
        if word.lstrip("-").isdigit():
            game.seek(int(word))
            accepted += "-"
        else:
            is_done = game.step(DIRECTIONS[word]) if word in DIRECTIONS else getattr(game, word)()
            accepted += "y" if is_done else "n"
    assert case["expected"] == {
        "accepted": accepted,
        "player": list(game.player),
        "boxes": sorted(map(list, game.boxes)),
        "pushes": game.pushes,
        "solved": game.solved,
        "solution": game.solution(),
        "redo": format_records(reversed(game.redo_stack)),
    }


@pytest.mark.browser
def test_the_browser(serve, new_page):
    page = new_page()
    page.goto(serve().url)
    for case in CASES:
        level = parsed_level(tuple(case["board"]))
        assert page.evaluate(IN_THE_BROWSER, [address(""), level, case["script"]]) == case["expected"], case[
            "name"
        ]
