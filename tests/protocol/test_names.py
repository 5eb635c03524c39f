import sys

import pytest

from puzzle.engine.wording import printable
from puzzle.protocol.names import name_key
from tests.leaderboard.harness import register


def test_names_are_unique_whatever_their_case_or_form(site):
    assert register(site, "Ren\xe9 Stra\xdfe").status_code == 201
    twins = [
        "REN\xc9 STRASSE",
        "rene\u0301 strasse",
        " Ren\xe9  Stra\xdfe",
        *(f"Ren\xe9 Stra\xdfe{reserved}" for reserved in "\u2065\ufff0\U000e0080"),
        "\uff32en\xe9 Stra\u200b\xdfe\ufe0f",
    ]
    assert {register(site, twin).status_code for twin in twins} == {409}
    assert {
        register(site, bad).status_code for bad in ["", " \u200b", "a\0", "a\x1b[0m", "\u202ea", "x" * 33]
    } == {422}
    lone_surrogate = site.http.post(
        "/api/v1/players", content=b'{"name": "\\ud800"}', headers={"content-type": "application/json"}
    )
    assert lone_surrogate.status_code == 422


@pytest.mark.slow
def test_no_default_ignorable_character_makes_a_new_name():
    regex = pytest.importorskip("regex")
    ignorable = regex.findall(r"\p{Default_Ignorable_Code_Point}", "".join(map(chr, range(sys.maxunicode))))
    allowed = [char for char in ignorable if printable(char) == char]  # a name may not hold the others
    assert {name_key(f"Rene{char}\u0301") for char in allowed} == {"ren\xe9"}
