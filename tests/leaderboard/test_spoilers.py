import pytest

from puzzle.leaderboard.spoilers import without_moves
from puzzle.library.packs import bundled_packs


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Try rRR first.", "Try … first."),
        ("Try _rRR_ or 'urrdL'.", "Try _…_ or '…'."),
        ("Go 3r2(ul)D now", "Go … now"),
        ("Go 3r 2U now", "Go … now"),
        ("Go r, R, u -> L now", "Go … now"),
        ("Wrapped\nrrUUll\nd\nthere", "Wrapped\n…\nthere"),
        ("A slip: rrUUllxddRRuu", "A slip: …"),
        ("It is 2,1,1,0; 3,1,-1,0.", "It is …."),
        ("It is 2,1,1,0", "It is …"),
        ("Hard.\nSolution (2 moves): east, twice\nEnjoy.", "Hard.\n…\nEnjoy."),
        ("Solution: R", ""),
        ("Bell\x07", "Bell\ufffd"),
    ],
)
def test_moves_are_left_out(text, shown):
    assert without_moves(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "A dull room in 2D, by Dr Du Peloux. Press R to restart.",
        "Send LURD to this URL. It'll rule, and you'd win 1,000,000.",
        "Each solution is short. Deadline: Friday the 3rd (1998-2004).",
        "Solutions are due at 18:00.",
        "Solutions close on Friday: be quick.",
        "URL: https://example.org/dl",
        "Prizes: 1,000,000,000 points. Levels 1, 2, 3, 4 are easy. Level 10d is not.",
    ],
)
def test_prose_is_kept(text):
    assert without_moves(text) == text


def test_the_bundled_descriptions_and_tips_are_kept():
    packs = [source.read() for source in bundled_packs()]
    texts = [text for pack in packs for text in (pack.notes, *(entry.tip for entry in pack.entries))]
    assert list(map(without_moves, texts)) == texts
