from dataclasses import replace

import pytest

from puzzle.leaderboard import publication
from puzzle.leaderboard.publication import check_pack
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import NewPack, NewPackLevel
from tests.leaderboard.harness import hall

LEVEL = NewPackLevel(list(hall(1).rows), "R")
PACK = NewPack("Rooms", [LEVEL])


def refusal(**changes):
    with pytest.raises(RefusedError) as caught:
        check_pack(replace(PACK, **changes))
    assert caught.value.status == 422
    return caught.value.code, str(caught.value)


def test_texts_are_tidied_and_missing_titles_are_filled_in():
    pack = check_pack(replace(PACK, author="\u200b", description=" One  two\r\n\n\n\nthree "))
    assert pack[:4] == ("Rooms", "Rooms", "", "One two\n\nthree")
    assert pack.levels[0][:3] == ("1", "", "")


@pytest.mark.parametrize(
    ("field", "longest"), [("name", 255), ("title", 200), ("author", 200), ("description", 4_000)]
)
def test_a_packs_texts_are_bounded_and_printable(field, longest):
    assert "x" * longest in check_pack(replace(PACK, **{field: "x" * longest}))
    assert refusal(**{field: "x" * (longest + 1)})[1].endswith(f"is longer than {longest:,} characters")
    assert refusal(**{field: "a\0"})[1].endswith("holds a control character")


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"title": "x" * 201}, "invalid_title"),
        ({"author": "\ud800"}, "invalid_author"),
        ({"tip": "x" * 501}, "invalid_tip"),
        ({"board": ["#@$.#"]}, "level"),
        ({"solution": ""}, "not_solved"),
        ({"solution": "L"}, "illegal_move"),
    ],
)
def test_a_fault_names_its_level(changes, code):
    found, message = refusal(levels=[LEVEL, replace(LEVEL, **changes)])
    assert (found, message[:9]) == (code, "level 2: ")


def test_a_pack_has_from_1_to_200_levels():
    assert len(check_pack(replace(PACK, levels=[LEVEL] * 200)).levels) == 200
    assert refusal(levels=[])[0] == refusal(levels=[LEVEL] * 201)[0] == "limit"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"solution": "R99999r"}, "level 3: the solutions pass the limit of 250,000 moves in all"),
        ({"solution": "R" + "(" * 250_001}, "level 1: the solutions pass the limit of 250,000 groups in all"),
        ({"board": [f"{hall(1)}\n125000-"]}, "level 4: the boards pass the limit of 500,000 cells in all"),
        ({"board": [f"{hall(1)}|252(255#|)"]}, "level 8: the boards pass the limit of 500,000 cells in all"),
    ],
    ids=["moves after the win", "groups", "margins", "cells"],
)
def test_the_levels_share_one_budget(changes, message):
    assert refusal(levels=[replace(LEVEL, **changes)] * 200) == ("limit", message)


def test_the_levels_share_the_search_for_walks(monkeypatch):
    monkeypatch.setattr(publication, "MAX_SEARCHED_CELLS", 100)
    level = replace(LEVEL, board=["14#|#@9-$.#|14#"], solution="11,1,1,0")
    assert check_pack(replace(PACK, levels=[level])).levels[0].proof.moves == 10
    assert "cells searched" in refusal(levels=[level] * 50)[1]
