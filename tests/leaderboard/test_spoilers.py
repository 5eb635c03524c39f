from contextlib import suppress

import pytest

from puzzle import Level, read_pack
from puzzle.engine.errors import PuzzleError
from puzzle.formats.reading import parse_pack
from puzzle.library.packs import bundled_packs
from puzzle.verifying.spoilers import without_moves
from tests.boards import CORRIDOR, TWO_BOXES, TWO_BOXES_SOLVED
from tests.corpus import CORPUS
from tests.leaderboard.harness import hall

# Every short word in move letters is legal here, and "Ruud" and "Lulu" both push.
ROOM = Level.from_text("13#|#.9-.#|#11-#|#11-#|#4-$@$4-#|#11-#|#11-#|#11-#|13#")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Try RRlldRR first.", "Try … first."),
        ("Try _RRlldRR_, **rrlldrr** or 'RRlldRR'.", "Try _…_, … or '…'."),
        ("(try RRlldRR)", "(try …"),
        ("Go 2R2(l)d2R now", "Go … now"),
        ("Go 2R 2l d 2R now", "Go … now"),
        ("Go r, R, l -> l d R R now", "Go … now"),
        ("Start with RRll", "Start with …"),
        ("Wrapped\nRRl\nldRR\nthere", "Wrapped\n…\nthere"),
        ("Ruud RRlldRR\nUrl: here", "Ruud …\nUrl: here"),
        ("A slip: udRRllxdRRuu", "A slip: …"),
        ("Worse: ududududududUUUU", "Worse: …"),
        (f"It is {TWO_BOXES_SOLVED}.", "It is …."),
        ("It is 2,2,1,0; 3,2,1,0", "It is …"),
        ("Hard.\nSolution (7 moves): RRlldRR\nEnjoy.", "Hard.\nSolution (7 moves): …\nEnjoy."),
        ("Bell\x07", "Bell\ufffd"),
    ],
)
def test_moves_that_replay_are_left_out(text, shown):
    assert without_moves(text, [TWO_BOXES]) == shown


def test_a_word_is_left_out_if_it_is_the_whole_solution():
    assert without_moves("rr, says Ruud", [TWO_BOXES, CORRIDOR]) == "…, says Ruud"


@pytest.mark.parametrize(
    "text",
    [
        "For Ruud and Lulu.\nUrl: https://example.org/dl\nRUUD, ruud",
        "A dull room in 2D, by Dr Du Peloux. Press R to restart.",
        "Send LURD to this URL. It'll rule, and you'd win 1,000,000.",
        "Solution: think first. Deadline: Friday the 3rd (1998-2004).",
        "Prizes: 1,000,000,000 points. Levels 1, 2, 3, 4 are easy. Level 10d is not.",
        "Moves look like uuuuuuLLdr or 40,40,1,0.",
    ],
)
def test_prose_and_other_levels_moves_are_kept(text):
    assert without_moves(text, [ROOM, hall(1), TWO_BOXES]) == text


def changed_texts(pack):
    levels = [entry.level for entry in pack.entries if entry.level]
    texts = [(text, levels) for text in (pack.title, pack.author, pack.notes)]
    for entry in pack.entries:
        texts += [(text, [entry.level]) for text in (entry.title, entry.author, entry.tip) if entry.level]
    return [text for text, on in texts if without_moves(text, on).count("…") != text.count("…")]


def test_the_bundled_texts_are_kept():
    assert [text for source in bundled_packs() for text in changed_texts(source.read())] == []


@pytest.mark.corpus
def test_the_communitys_texts_are_kept():
    packs = []
    for path in (path for kind in ("plain", "slc", "sok") for path in (CORPUS / kind).rglob("*.*")):
        with suppress(PuzzleError):
            packs.append(read_pack(path))
    assert sum(bool(pack.notes) for pack in packs) > 30
    assert [text for pack in packs for text in changed_texts(pack)] == []


def test_no_title_or_author_gives_the_moves_away(start):
    pack = parse_pack(str(TWO_BOXES).encode())
    pack.title = pack.author = pack.entries[0].title = pack.entries[0].author = "By RRlldRR"
    site = start({"contest": pack}, hides_solutions=True)
    texts = {"title": "By RRlldRR", "author": "By RRlldRR"}
    site.publish_pack("ann", {"board": list(TWO_BOXES.rows), "solution": "RRlldRR", **texts}, **texts)
    site.publish("ann", title="By urrdL")
    for name in ("contest", "ann.halls", "community"):
        served = site.get(f"/packs/{name}").text + site.get(f"/packs/{name}/levels.sok").text
        assert ("By …" in served, "RRlldRR" in served, "urrdL" in served) == (True, False, False)
