from dataclasses import dataclass

from puzzle.editor import commands
from puzzle.editor.document import LevelDraft, OneLineText, PackDraft, properties_of, value_of
from puzzle.editor.undo import EditHistory
from tests.boards import CORRIDOR
from tests.editor.harness import history_of

TITLE, AUTHOR, TIP, NOTES = properties_of(LevelDraft)


def test_a_level_inherits_until_it_overrides():
    history = history_of(f"Author: Ann\n\n{CORRIDOR}")
    for text, expected in [("Bob", ("Bob", False)), ("", ("Ann", True))]:
        history.execute(commands.set_property(0, AUTHOR, text))
        assert value_of(history.document, 0, "author") == expected


def test_every_override_is_counted_and_reset_by_one_edit():
    history = history_of(f"Author: Ann\n\n{CORRIDOR}\n\n" + f"{CORRIDOR}\nAuthor: Bob\n\n" * 2)
    assert history.document.overrides == {"author": 2}
    history.execute(commands.inherit_everywhere(AUTHOR))
    assert (history.document.overrides, len(history.edits)) == ({"author": 0}, 1)


def test_a_typed_field_is_found_as_a_property_and_its_text_is_cleaned():
    @dataclass(frozen=True)
    class Rated(LevelDraft):
        difficulty: OneLineText = ""

    history = EditHistory(PackDraft(levels=(Rated(),)))
    history.execute(commands.set_property(0, properties_of(Rated)[-1], " very  hard "))
    assert history.document.levels[0].difficulty == "very hard"
