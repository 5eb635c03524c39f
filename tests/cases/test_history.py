"""One file of scripts holds `History` and the browser's history to the same decisions.

The named cases' states were worked out from the manual, and the seeded ones' are those of `History`.
"""

import json

import pytest

from puzzle.site.playable import parsed_level
from tests.cases.history_scripts import FILE, random_case, states

CASES = json.loads(FILE.read_text())
IN_THE_BROWSER = """async ([level, script]) => {
  const scripts = document.querySelector("script[type=module]").src.replace(/pages.*/, "");
  const [{ SavedGame }, { Story }, { marksOf }] = await Promise.all(
    ["saved-game", "branch-story", "marks"].map((name) => import(`${scripts}core/${name}.js`)));
  let saved = new SavedGame(level, null), { history } = saved;
  const wins = [];
  const commands = {
    undo: () => history.undo(), redo: () => history.redo(), restart: () => history.restart(),
    "held-undo": () => history.undo(true), "held-redo": () => history.redo(true),
    "undo-push": () => history.undoPush(), "redo-push": () => history.redoPush(),
    end: () => history.redoAll(),
    hint: () => history.markAssisted({ nextMoveToo: true }), assist: () => history.markAssisted(),
    bookmark: () => history.nameLine("mark"), look: () => {},
    switch: (id) => id && history.switchTo(id), delete: (id) => id && history.deleteBranch(id),
    name: (id) => id && history.nameLine("named", id), unname: (id) => id && history.nameLine("", id),
    reload: () => saved.save((text) => void ({ history } = saved = new SavedGame(level, text))),
  };
  const letters = (codes) => Array.from(codes, (code) => "udlrudlrUDLRUDLR"[parseInt(code, 16)]).join("");
  const at = (codes, position) => `${letters(codes.slice(0, position))}*${letters(codes.slice(position))}`;
  function state() {
    const { codes, position, canUndoRestart, canRedoRestart, isAssisted } = history, { rest } = history;
    const signs = "<".repeat(canUndoRestart) + ">".repeat(canRedoRestart) + "!".repeat(isAssisted);
    return at(codes, position) + signs + (rest && position === codes.length ? `+${letters(rest.codes)}` : "");
  }
  function look() {
    const branches = history.branches.all.map((branch) => {
      const line = history.branches.line(branch.id), { title } = new Story(level, branch, line, () => false);
      return `${at(line, branch.position)}${"!".repeat(branch.isAssisted)} ${title}`;
    });
    const marks = marksOf(history)
      .map((mark) => `${mark.isFork ? "^" : "@"}${mark.position}#${mark.branch.id}`);
    return `[${[...branches, ...marks].join("; ")}]`;
  }
  return script.split(" ").map((word) => {
    const [command, number] = word.split(":"), { all } = history.branches;
    if (command in commands) commands[command](all[number % all.length]?.id);
    else if (!isNaN(word)) history.seek(Number(word));
    else history.play(word);
    if (history.game.solved) wins.push({ letters: history.letters, isAssisted: history.isAssisted });
    if (history.game.solved || word === "reload") history.keptLines.keepSolutions(wins);
    return word === "look" ? look() : state();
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
