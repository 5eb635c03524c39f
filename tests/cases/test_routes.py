"""The browser finds the same walks and the same routes of a box as the engine, move for move."""

import random

import pytest

from puzzle import Game, Level
from puzzle.engine.move import Direction
from puzzle.engine.routes.box import BoxRoutes, with_walks
from puzzle.engine.routes.walk import walk_to
from puzzle.site.playable import parsed_level
from puzzle.site.static_files import address

LETTERS = {(0, -1): "u", (0, 1): "d", (-1, 0): "l", (1, 0): "r"}
IN_THE_BROWSER = """async ([scripts, level, boxes, floor]) => {
  const { Game } = await import(`${scripts}core/game.js`);
  const { BoxRoutes, walkTo } = await import(`${scripts}core/routes.js`);
  const game = new Game(level);
  const routes = boxes.map((box) => {
    const found = new BoxRoutes(game, box);
    Array.from(found.search);
    return found.reached.map((cell) => [cell, found.routeTo(cell)]);
  });
  return { routes, walks: floor.map((cell) => walkTo(game, cell)) };
}"""


def random_level(rng):
    cells = list("@$$$...") + rng.choices("-#^v<>!=~", [30, 4, 1, 1, 1, 1, 2, 2, 2], k=42)
    rng.shuffle(cells)
    return Level(["#" * 9, *(f"#{''.join(cells[at : at + 7])}#" for at in range(0, 49, 7)), "#" * 9])


def letters_of(level, routes, target):
    game, letters = Game(level), ""
    for *_, dx, dy in with_walks(game, routes.pushes_to(target)):
        assert game.step(Direction((dx, dy)))
        letters += LETTERS[dx, dy]
    return letters


@pytest.mark.browser
def test_on_random_boards_with_every_tile(serve, new_page):
    page, rng, compared = new_page(), random.Random(1), 0
    page.goto(serve().url)
    while compared < 2000:
        try:
            level = random_level(rng)
        except ValueError:
            continue
        game, boxes, floor, routes = Game(level), sorted(level.boxes), sorted(level.floor), []
        for box in boxes:
            found = BoxRoutes(game, box)
            list(found.search)
            routes.append([[list(cell), letters_of(level, found, cell)] for cell in found.reached])
        walks = [walk_to(game, cell) for cell in floor]
        walks = [None if walk is None else "".join(LETTERS[move[2:]] for move in walk) for walk in walks]
        arguments = [address(""), parsed_level(level.rows), list(map(list, boxes)), list(map(list, floor))]
        assert page.evaluate(IN_THE_BROWSER, arguments) == {"routes": routes, "walks": walks}, level
        compared += sum(map(len, routes))
