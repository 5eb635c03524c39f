import pytest

from puzzle import PuzzleError, read_pack
from puzzle.engine.fingerprint import fingerprint
from puzzle.library import folders
from puzzle.library.packs import CAMPAIGN, bundled_packs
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
