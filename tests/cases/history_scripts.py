"""Scripts of play, and what `History` makes of them. `python -m tests.cases.history_scripts` renews the file.

A script's words are steps (several letters make one gesture), a number to seek to, or one of `COMMANDS`.
After each word the state is the line, with * at the position and a capital for a move that continues a
gesture, and then < if undo would take back a restart and > if redo would make one again.
"""

import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzle import Level
from puzzle.engine.solutions.lurd import DIRECTIONS
from puzzle.history.packed_moves import SAME_SCOPE
from puzzle.player.saved_games import SavedGame

FILE = Path(__file__).with_name("history.json")
COMMANDS = {"undo": 8, "redo": 4, "restart": 4, "held-undo": 1, "held-redo": 1}
COMMANDS |= {"undo-push": 1, "redo-push": 1, "end": 1, "reload": 1}
BOARDS = [
    ["#######", "#     #", "#@$ . #", "# $ . #", "#######"],
    ["######", "# @$.#", "######"],
    ["########", "# >~ =.#", "#@$!~  #", "#v$=<^.#", "#  !   #", "########"],
]


def random_case(seed):
    chance = random.Random(seed)

    def word():
        if (kind := chance.random()) < 0.5:
            return "".join(chance.choices("udlrr", k=chance.choice([1, 1, 1, 3])))
        return (
            chance.choices(list(COMMANDS), COMMANDS.values())[0] if kind < 0.97 else str(chance.randrange(6))
        )

    return {
        "name": f"seed {seed}",
        "board": chance.choice(BOARDS),
        "script": " ".join(word() for _ in range(40)),
    }


def states(case, folder):
    """Plays a case's script, and returns the state after each word. The player's file goes in the folder."""
    level, path = Level(case["board"]), Path(folder, f"{case['name']}.sqlite3")
    saved, seen = SavedGame(level, path), []
    for word in case["script"].split():
        history = saved.history
        if word == "reload":
            saved.save()
            (saved := SavedGame(level, path)).load()
        elif word.startswith("held-"):
            getattr(history, word.removeprefix("held-"))(is_held=True)
        elif word in COMMANDS:
            getattr(history, word.replace("-", "_").replace("end", "redo_all"))()
        elif word.isdigit():
            history.seek(int(word))
        else:
            all(history.step(DIRECTIONS[each], continues_scope=index > 0) for index, each in enumerate(word))
        seen.append(_state(saved.history))
    return " ".join(seen)


def _state(history):
    letters = [("UDLR" if code & SAME_SCOPE else "udlr")[code & 3] for code in history.packed_moves]
    letters.insert(history.game.moves, "*")
    return "".join(letters) + "<" * history.can_undo_restart + ">" * history.can_redo_restart


if __name__ == "__main__":
    named = [case for case in json.loads(FILE.read_text()) if not case["name"].startswith("seed")]
    with TemporaryDirectory() as scratch:
        seeded = [case | {"states": states(case, scratch)} for case in map(random_case, range(40))]
    FILE.write_text("[\n" + ",\n".join(map(json.dumps, named + seeded)) + "\n]\n")
