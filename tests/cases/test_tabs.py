"""The browser's saved game: tabs that share it, damaged texts, and what it weighs."""

import json

import pytest

from puzzle.site.playable import parsed_level

pytestmark = pytest.mark.browser
ROOM = ["########", "#      #", "#@$  . #", "# $  . #", "#      #", "########"]
SETTING = """
  const scripts = document.querySelector("script[type=module]").src.replace(/pages.*/, "");
  const { SavedGame } = await import(`${scripts}core/saved-game.js`);
  const { lettersOf } = await import(`${scripts}core/packed-moves.js`);
  let stored = null;
  const open = () => new SavedGame(level, stored);
  const save = (tab) => { tab.takeIn(stored); tab.isSaved || tab.save((text) => Boolean(stored = text)); };
  const linesOf = ({ history: { codes, branches } }) =>
    [codes, ...branches.all.map(({ id }) => branches.line(id))];
  const namesOf = (tab) => tab.history.branches.all.map(({ name }) => name);
  const told = (tab) => linesOf(tab).map((codes, index) =>
    lettersOf(codes) + (namesOf(tab)[index - 1] ? `=${namesOf(tab)[index - 1]}` : ""));
"""
# Each word is a tab and what is done in it, which is then saved. `lazy` puts the saving off.
SCRIPTED = """
  const tabs = {};
  for (const [name, word, value] of input.split(" ").map((each) => each.split(":"))) {
    const tab = (tabs[name] ??= open()), { history } = tab, id = history.branches.all[0]?.id;
    if (word === "clear") { stored = null; await new Promise((done) => setTimeout(done, 2)); continue; }
    if (word === "delete") history.deleteBranch(id);
    else if (word === "name") history.nameLine(value, id);
    else if (word in history) history[word]();
    else if (word !== "open") history.play(word);
    if (value !== "lazy") save(tab);
  }
  return told(open());
"""
# Returns the seeds that lost a push or a bookmark. Odd seeds delete bookmarks, and so pushes too.
RANDOM = """
  const failed = [];
  for (let seed = 1; seed <= input; seed++) {
    let state = seed;
    const below = (count) => (state = (state * 48271) % 2147483647) % count;
    stored = null;
    const tabs = [open(), open(), open()], made = new Set(), marks = new Set(), deleted = new Set();
    for (let turn = 0; turn < 80; turn++) {
      const index = below(3), tab = tabs[index], { history } = tab, kind = below(20);
      const branch = history.branches.all[below(history.branches.all.length || 1)];
      if (kind < 9) history.step("udlrr"[below(5)]);
      else if (kind < 11) history.undo();
      else if (kind < 12) history.restart();
      else if (kind < 13) branch && history.switchTo(branch.id);
      else if (kind < 14) marks.add(`m${turn}`) && history.nameLine(`m${turn}`);
      else if (kind < 15) { save(tab); tabs[index] = open(); }
      else if (kind < 16 && seed % 2 && branch?.name)
        deleted.add(branch.name) && history.deleteBranch(branch.id);
      else save(tab);
      made.add(history.codes.replace(/[0-3]*$/, ""));
    }
    tabs.forEach(save);
    const last = open(), lines = linesOf(last), names = namesOf(last);
    const keepsLines = deleted.size || [...made].every((each) => lines.some((line) => line.startsWith(each)));
    const keepsMarks = [...marks].every((mark) => deleted.has(mark) || names.includes(mark));
    if (!keepsLines || !keepsMarks) failed.push(seed);
  }
  return failed;
"""


@pytest.fixture
def run(serve, new_page):
    page = new_page()
    page.goto(serve().url)
    level = parsed_level(tuple(ROOM))
    return lambda code, given: page.evaluate(f"async ([level, input]) => {{{SETTING}{code}}}", [level, given])


def test_tabs_keep_each_others_lines_and_bring_back_nothing(run):
    fork = "a:r a:undo a:d"
    for script, lines in {
        "a:open b:open a:u b:dd a:r": ["ur", "dd"],
        "a:u b:open b:r b:r a:d": ["ud", "urr"],
        f"{fork} b:open a:delete b:d": ["dd"],
        f"{fork} b:open b:d:lazy a:delete b:open a:u": ["du", "dd"],
        f"{fork} b:open b:d a:delete a:open b:u": ["ddu"],
        f"{fork} a:name:old b:open a:name:new b:d": ["dd", "r=new"],
        f"{fork} a:clear a:open": [""],
        f"{fork} a:clear a:d": ["dd"],
        f"{fork} a:clear b:u a:open": ["u"],
        f"{fork} a:clear b:u a:open a:r": ["ur"],
        "a:open b:open a:r a:restart a:u b:d b:undo b:undo": ["r", "d", "r", "u"],
    }.items():
        found = run(SCRIPTED, script)
        assert (found[0], sorted(found[1:])) == (lines[0], sorted(lines[1:])), script


def test_three_tabs_lose_nothing_in_any_order(run):
    assert run(RANDOM, 600) == []


def test_a_damaged_game_opens_as_far_as_it_makes_sense(run):
    branches = [[1, None, 0, "77?7", 9, 0, "", 1], [2, 9, 0, "1", 1, 0, "", 2], None, 7, [1, 1, 0, "0"]]
    damaged = {"codes": "0300", "position": "x", "branches": branches, "restarts": [[5, 1], None, [1, 2]]}
    code = "stored = input; const tab = open(); tab.history.undo(); return told(tab)"
    assert run(code, json.dumps(damaged)) == ["rr", "rr", "ur"]
    for text in "", "null", "7", "{", '{"line": "rx", "restarts": 3}':
        assert run(code, text) == ["r" * ("line" in text)]


def test_branches_of_a_long_game_are_stored_without_what_they_share(run):
    code = """
      const tab = open(), { history } = tab;
      history.play("ud".repeat(5000));
      for (let each = 0; each < 50; each++) { history.play("r"); history.undo(); history.play("ud"); }
      save(tab);
      return [open().history.branches.all.length, stored.length];
    """
    count, size = run(code, None)
    assert count == 50
    assert size < 13_000
