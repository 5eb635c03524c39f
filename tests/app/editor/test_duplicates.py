import random
from contextlib import suppress
from functools import partial

from puzzle import Level, PuzzleError
from puzzle.app.editor import duplicates
from puzzle.app.editor.duplicates import Duplicates
from puzzle.editor import commands
from puzzle.editor.document import LevelDraft
from puzzle.editor.painting import Brush
from puzzle.engine.fingerprint import fingerprint
from tests.boards import CORRIDOR, TWO_BOXES
from tests.editor.harness import history_of
from tests.sampling import sample_sizes
from tests.together.harness import Author, Server


def flags(finder, history):
    finder.tick(history.ledger)
    while finder.is_busy:
        finder.tick(history.ledger)
    findings = (finder.finding_for(history.document, draft) for draft in history.document.levels)
    return [finding and finding.brief for finding in findings]


def flags_from_scratch(document):
    marks = {}
    for number, draft in enumerate(document.levels, 1):
        with suppress(PuzzleError):
            marks[number] = fingerprint(Level(draft.rows))
    return [
        next((f"Same as {other}" for other in marks if other != n and marks[other] == marks.get(n)), None)
        for n in range(1, len(document.levels) + 1)
    ]


def test_both_levels_are_flagged_until_one_changes_or_goes():
    finder, history = Duplicates(), history_of(f"{CORRIDOR}\n\n{TWO_BOXES}\n\n{CORRIDOR}")
    for command in (commands.paint(0, Brush.WALL, [(5, 1)]), commands.remove_level(2)):
        assert flags(finder, history) == ["Same as 3", None, "Same as 1"]
        history.execute(command)
        assert not any(flags(finder, history))
        history.seek(0)


def test_a_turned_level_is_a_duplicate_and_empty_ones_are_not():
    finder, history = Duplicates(), history_of(f"{CORRIDOR}\n\n{CORRIDOR}")
    for command in (commands.rotate(1), *[commands.add_level(2, LevelDraft())] * 2):
        history.execute(command)
    assert flags(finder, history) == ["Same as 2", "Same as 1", None, None]
    assert "up to rotation" in finder.finding_for(history.document, history.document.levels[0]).text


def test_an_edit_in_a_large_pack_looks_at_one_level_and_another_pack_starts_afresh(monkeypatch):
    finder, history = Duplicates(), history_of(f"{CORRIDOR}\n\n" * 450)
    assert flags(finder, history) == ["Same as 2", *["Same as 1"] * 449]
    looked_at = []
    monkeypatch.setattr(
        duplicates, "fingerprint", lambda level: looked_at.append(level) or fingerprint(level)
    )
    history.execute(commands.paint(0, Brush.WALL, [(5, 1)]))
    finder.tick(history.ledger)
    assert (finder.is_busy, len(looked_at)) == (False, 1)
    assert flags(finder, history)[:3] == [None, "Same as 3", "Same as 2"]
    assert flags(finder, history_of(CORRIDOR)) == [None]


@sample_sizes(5, 100)
def test_the_flags_are_right_whatever_other_authors_do(count):
    flagged = 0
    for seed in range(count):
        rng, server, finder = random.Random(seed), Server(f"{CORRIDOR}\n\n" * 3), Duplicates()
        authors = Author(server, "ann"), Author(server, "bob")
        for _ in range(80):
            author = rng.choice(authors)
            levels = author.history.document.levels
            index = rng.randrange(len(levels))
            edits = [
                *(commands.paint(index, brush, [(5, 1)]) for brush in (Brush.WALL, Brush.FLOOR)),
                commands.add_level(0, levels[index]),
                commands.remove_level(index),
                commands.move_level(index, 0),
            ]
            with suppress(PuzzleError):
                rng.choice([author.undo, author.redo, *(partial(author.do, each) for each in edits)])()
            if rng.random() < 0.4:
                author.send()
                while author.line.up:
                    server.hear(author.line)
                author.hear()
            expected = flags_from_scratch(authors[0].history.document)
            assert flags(finder, authors[0].history) == expected, seed
            flagged += any(expected)
    assert flagged > 10 * count
