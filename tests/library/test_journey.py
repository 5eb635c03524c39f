import pytest

from puzzle import read_pack
from puzzle.app.play.actions import PlayActions
from puzzle.engine.symbols import SPIKES, SWITCH
from puzzle.library import journey
from puzzle.library.chapters import CHAPTERS
from puzzle.library.journey import STOPS
from puzzle.render.palette import LOOKS

WITH_IDEAS = "keepsakes", "clockwork", "tapestry", "moat"


def first_stop_with(symbols):
    boards = ("".join(journey.entry_of(stop).board) for stop in STOPS)
    return next(number for number, board in enumerate(boards, 1) if set(board) & set(symbols))


def test_the_journey_visits_seventy_different_levels_and_brings_in_the_tiles_early():
    assert len(set(map(journey.level_id, STOPS))) == len(STOPS) == 70
    assert (first_stop_with(SPIKES), first_stop_with(SWITCH)) == (8, 22)
    assert {chapter.look for chapter in CHAPTERS} <= {"tutorial", *LOOKS}
    assert {stop.action for stop in STOPS} <= {"", *(action.name for action in PlayActions.all)}


def test_each_level_of_the_newest_packs_has_an_idea_of_its_own_and_is_on_the_journey():
    entries = {(name, entry.number): entry for name in WITH_IDEAS for entry in read_pack(name).entries}
    assert len({entry.idea for entry in entries.values()} - {""}) == len(entries) == 40
    assert all(journey.stop_at(*place) for place in entries)


@pytest.mark.parametrize(
    ("solved", "reach"), [("......", 3), ("x.....", 4), ("..x...", 6), ("...x..", 3), ("xxxxx.", 6)]
)
def test_stops_open_up_to_the_first_three_unsolved_in_a_row(solved, reach):
    assert journey.reach(each == "x" for each in solved) == reach


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_IDEAS)
def test_no_level_with_an_idea_has_a_shortcut_or_an_idle_box_or_tile(name, puzzle):
    for row in puzzle("analyze", name, "--json", "--seconds", 600).json:
        par = journey.pack_of(name).entries[row["number"] - 1].par
        assert (row["fewest_moves"], row["fewest_pushes"]) == (par.moves, par.pushes), row["title"]
        assert row["idle_boxes"] == row["idle_tiles"] == [], row["title"]
