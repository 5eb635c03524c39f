"""Scripts of play, and what `History` makes of them. `python -m tests.cases.history_scripts` renews the file.

A script's words are steps (several letters make one gesture), a number to seek to, or one of `COMMANDS`.
A number after a colon picks a branch, counting from 0 and round again. Each win is kept as a solution.

After each word the state is the line, with * at the position and a capital for a move that continues a
gesture. Then come < if undo would take back a restart, > if redo would make one again, ! if the line is
assisted, and + with the rest that it can rejoin. The word `look` gives instead each branch with its story,
and the timeline's forks (^) and bookmarks (@).
"""

import json
import random
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzle import Level
from puzzle.app.play.level.branch_story import Story
from puzzle.engine.solutions.lurd import DIRECTIONS
from puzzle.engine.turning import Turn
from puzzle.history.marks import marks_of
from puzzle.history.meetings import Line
from puzzle.history.packed_moves import SAME_SCOPE, without_scopes
from puzzle.history.rejoining import KeptLines
from puzzle.player.saved_games import SavedGame

FILE = Path(__file__).with_name("history.json")
COMMANDS = {"undo": 8, "redo": 4, "restart": 4, "held-undo": 1, "held-redo": 1}
COMMANDS |= {"undo-push": 1, "redo-push": 1, "end": 1, "reload": 3}
COMMANDS |= {
    "bookmark": 1,
    "hint": 1,
    "assist": 0.5,
    "look": 1,
    "switch:": 3,
    "delete:": 1,
    "name:": 1,
    "unname:": 0.5,
}
BOARDS = [
    ["#######", "#     #", "#@$ . #", "# $ . #", "#######"],
    ["######", "# @$.#", "######"],
    ["######", "#    #", "#@$ .#", "#    #", "######"],
    ["########", "# >~ =.#", "#@$!~  #", "#v$=<^.#", "#  !   #", "########"],
]


def random_case(seed):
    chance = random.Random(seed)

    def word():
        if (kind := chance.random()) < 0.5:
            return "".join(chance.choices("udlrr", k=chance.choice([1, 1, 1, 3])))
        command = chance.choices(list(COMMANDS), COMMANDS.values())[0] if kind < 0.97 else ""
        return command if command[-1:].isalpha() else f"{command}{chance.randrange(6)}"

    return {
        "name": f"seed {seed}",
        "board": chance.choice(BOARDS),
        "script": " ".join(word() for _ in range(60)) + " look",
    }


def states(case, folder):
    """Plays a case's script, and returns the state after each word. The player's file goes in the folder."""
    level, path = Level(case["board"]), Path(folder, f"{case['name']}.sqlite3")
    saved, seen, wins = SavedGame(level, path), [], []
    for word in case["script"].split():
        if word == "reload":
            saved.save()
            (saved := SavedGame(level, path)).load()
        else:
            _obey(saved.history, word)
        history = saved.history
        if history.game.solved:
            codes = bytes(without_scopes(history.packed_moves))
            wins.append(Line(level.player, level.boxes, codes, history.is_assisted))
        history.kept_lines = history.kept_lines or KeptLines(level)
        history.kept_lines.index.keep("solutions", sorted(wins, key=lambda line: len(line.codes)))
        seen.append(_look(history) if word == "look" else _state(history))
    return " ".join(seen)


def _obey(history, word):
    command, _, number = word.partition(":")
    if number:
        if ids := list(history.branches.by_id):
            {
                "switch": history.switch_to,
                "delete": history.delete_branch,
                "name": partial(history.name_line, "named"),
                "unname": partial(history.name_line, ""),
            }[command](ids[int(number) % len(ids)])
    elif word == "bookmark":
        history.name_line("mark")
    elif word in ("hint", "assist"):
        history.mark_assisted(next_move_too=word == "hint")
    elif word.startswith("held-"):
        getattr(history, word.removeprefix("held-"))(is_held=True)
    elif word.isdigit():
        history.seek(int(word))
    elif word not in COMMANDS:
        all(history.step(DIRECTIONS[each], continues_scope=index > 0) for index, each in enumerate(word))
    elif word != "look":
        getattr(history, word.replace("-", "_").replace("end", "redo_all"))()


def _letters(codes, position=None):
    letters = "".join(("UDLR" if code & SAME_SCOPE else "udlr")[code & 3] for code in codes)
    return letters if position is None else f"{letters[:position]}*{letters[position:]}"


def _state(history):
    signs = "<" * history.can_undo_restart + ">" * history.can_redo_restart + "!" * history.is_assisted
    rest = history.find_rest()
    return (
        _letters(history.packed_moves, history.game.moves)
        + signs
        + (f"+{_letters(rest.codes)}" if rest else "")
    )


def _look(history):
    parts = []
    for branch in history.branches.by_id.values():
        line = history.branches.line(branch.id)
        story = Story(history, branch, line, Turn(), lambda _: False)
        parts.append(f"{_letters(line, branch.position)}{'!' * branch.is_assisted} {story.title}")
    parts += [f"{'^' if mark.is_fork else '@'}{mark.position}#{mark.branch.id}" for mark in marks_of(history)]
    return f"[{'; '.join(parts)}]"


if __name__ == "__main__":
    named = [case for case in json.loads(FILE.read_text()) if not case["name"].startswith("seed")]
    with TemporaryDirectory() as scratch:
        seeded = [case | {"states": states(case, scratch)} for case in map(random_case, range(40))]
    FILE.write_text("[\n" + ",\n".join(map(json.dumps, named + seeded)) + "\n]\n")
