import pytest

from puzzle import Level, PuzzleError, folders, read_pack
from puzzle.engine.fingerprint import fingerprint
from puzzle.engine.solutions.score import Metric
from puzzle.engine.symbols import TILES
from puzzle.library.packs import CAMPAIGN, bundled_packs, find_pack, imported_folder
from puzzle.solver.budget import SearchBudget
from puzzle.solver.solve import solve
from tests.boards import CORRIDOR
from tests.corpus import CORPUS, indexed_files


def bundled_entries():
    return [entry for source in bundled_packs() for entry in source.read().entries]


def test_there_are_a_hundred_levels_and_no_two_share_a_board_or_a_name():
    entries = bundled_entries()
    assert len(entries) >= 100
    assert len({fingerprint(entry.level) for entry in entries}) == len(entries)
    assert len({entry.title for entry in entries}) == len(entries)


def test_every_pack_file_is_in_the_campaign_and_says_how_it_was_made():
    assert {path.stem for path in (folders.BUNDLED / "levels").iterdir()} == set(CAMPAIGN)
    assert all("language model" in " ".join(source.read().notes.split()) for source in bundled_packs())


@pytest.mark.corpus
def test_no_level_is_one_of_the_communitys():
    ours, compared = {fingerprint(entry.level) for entry in bundled_entries()}, 0
    for row in indexed_files():
        try:
            levels = [entry.level for entry in read_pack(CORPUS / row["file"]).entries if entry.level]
        except PuzzleError:
            continue
        assert ours.isdisjoint(map(fingerprint, levels)), row["file"]
        compared += len(levels)
    assert compared > 1000


def test_a_pack_that_was_imported_under_a_newer_bundled_packs_name_keeps_it():
    imported_folder().mkdir(parents=True)
    (imported_folder() / "spikes.pack").write_text(str(CORRIDOR))
    assert [entry.level for entry in find_pack("spikes").read().entries] == [CORRIDOR]
    assert find_pack("spikes-bundled").read_with_solutions().entries[0].par


@pytest.mark.slow
@pytest.mark.parametrize("name", ["spikes", "drawbridges"])
def test_each_level_with_tiles_has_a_proved_par_that_floor_in_their_place_would_change(name):
    entries = find_pack(name).read_with_solutions().entries
    assert len(entries) >= 16
    for entry in entries:
        plain = Level(row.translate(dict.fromkeys(map(ord, TILES), " ")) for row in entry.level.rows)
        best, without = (solve(each, SearchBudget(), Metric.MOVES).score for each in (entry.level, plain))
        assert best.moves == entry.par.moves != without.moves, entry.title
