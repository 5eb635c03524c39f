"""puzzle submit, against a real server."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from puzzle import verify
from puzzle.library.packs import find_pack
from puzzle.player.outbox import Outbox
from puzzle.player.solution_store import SolutionStore
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES
from tests.processes import free_port


def test_submissions_wait_while_the_server_is_down(puzzle, serve, pack_file, tmp_path):
    port = free_port()
    SolutionStore().add([verify(CORRIDOR, "RR"), verify(TWO_BOXES, "dRRlluRR")])
    SolutionStore().add([verify(TWO_BOXES, "RRlldRR")], is_assisted=True)
    for _ in range(2):
        down = puzzle("submit", pack_file, "--server", f"127.0.0.1:{port}", "--name", "ann")
        assert (down.status, "Kept 2 submissions" in down.err) == (1, True)

    site = serve(port=port)
    assert [row["moves"] for row in puzzle("submit", "--json").json] == [2, 8]
    assert puzzle("submit").out == "Nothing is waiting to be sent.\n"
    assert puzzle("top", "samples", "--json").json == [{"rank": 1, "player": "ann", "solved": 2, "moves": 10}]

    site.submit("bob", TWO_BOXES, "RRlldRR")
    assert [row["player"] for row in puzzle("top", pack_file, "--level", 2, "--limit", 1, "--json").json] == [
        "bob",
        "ann",
    ]
    assert "is taken" in puzzle("submit", pack_file, "--name", "Bob").err
    assert puzzle("submit", "--token", site.tokens["bob"]).status == 0
    assert site.standings()[0] == ("bob", 2, 9)

    (tmp_path / "new.sok").write_text(f"{PLAYER_ON_GOAL}\nurrdL")
    unknown = puzzle("submit", "new.sok", "--solution", "urrdL")
    assert (unknown.status, "no such level" in unknown.out) == (1, True)
    assert f"/levels/{PLAYER_ON_GOAL.id}" in puzzle("submit", "new.sok", "--publish").out
    (tmp_path / "new.sok").write_text(f"{PLAYER_ON_GOAL}\nurrdL\n\n5#|#@$.#|5#")
    partly = puzzle("submit", "new.sok", "--publish", "--json")
    assert (partly.status, [row.get("code") for row in partly.json]) == (1, [None, "missing"])


def test_a_forgotten_name_is_registered_again_in_any_spelling(puzzle, serve, pack_file):
    site = serve()
    submit = "submit", pack_file, "--level", 1, "--solution", "RR", "--server", site.url
    Outbox().choose_account(site.url, "ann", "forgotten")
    assert [puzzle(*submit, "--name", name).status for name in ("ann", "ANN")] == [0, 0]
    site.tokens["ann"] = puzzle("submit", "--show-token").out.strip()
    assert site.submit("ann", TWO_BOXES, "RRlldRR").status_code == 200
    assert site.http.head("/healthz").status_code == 200


def test_a_token_goes_only_to_the_server_that_issued_it(puzzle, pack_file):
    seen = []

    class Stranger(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append((self.path, "secret" in self.headers["Authorization"]))
            self.send_response(307)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    Outbox().choose_account(f"http://127.0.0.1:{free_port()}", "ann", "secret")
    with HTTPServer(("127.0.0.1", 0), Stranger) as stranger:
        threading.Thread(target=stranger.serve_forever, args=[0.01]).start()
        arguments = "--server", f"127.0.0.1:{stranger.server_port}", "--name", "ann"
        outcome = puzzle("submit", pack_file, "--level", 1, "--solution", "RR", *arguments)
        stranger.shutdown()
    assert seen == [("/api/v1/me", False)]
    assert "did not answer as a Pushback leaderboard" in outcome.err


@pytest.mark.slow
def test_a_pack_is_published_imported_updated_and_withdrawn(puzzle, serve, tmp_path):
    site, file = serve(), tmp_path / "My Rooms.sok"
    text = "Collection: Rooms\nAuthor: Ann\nSmall ones.\n\n"
    text += f"{PLAYER_ON_GOAL}\nTitle: Round\nAuthor: Bo\nTip: Go up\n\nurrdL"
    file.write_text(text)
    link = puzzle("submit", file, "--publish", "--server", site.url, "--name", "ann").out.split()[-1]
    name = link.removeprefix(f"{site.url}/packs/")
    here = puzzle("import", link).out.split()[-1]
    pack = find_pack(here).read()
    assert (pack.title, pack.author, pack.notes) == ("Rooms", "Ann", "Small ones.")
    assert [(each.title, each.author, each.tip) for each in pack.entries] == [("Round", "Bo", "Go up")]
    site.submit("cy", PLAYER_ON_GOAL, "urrdL")
    assert [puzzle("top", each, "--json").json[0]["player"] for each in (here, name)] == ["cy", "cy"]

    file.write_text(f"{text}\n\n{CORRIDOR}\n\nRR")
    assert [row["pack_url"] for row in puzzle("submit", file, "--publish", "--json").json] == [link, link]
    assert f"Updated {here}, which now has 2 levels" in puzzle("import", link).out

    site.submit("bob", CORRIDOR, "RR")
    assert puzzle("submit", name, "--withdraw", "--name", "bob", "--token", site.tokens["bob"]).status == 1
    file.unlink()
    assert puzzle("submit", file, "--withdraw", "--name", "ann").status == 0
    assert "no such pack" in puzzle("import", link).err
    assert puzzle("submit", link, "--withdraw").out.startswith(f"Withdrew {name}.")


@pytest.mark.slow
def test_a_bundled_pack_is_proved_by_its_solutions_and_one_level_makes_no_pack(puzzle, serve):
    site = serve()
    one = puzzle("submit", "tutorial", "--publish", "--level", 2, "--server", site.url, "--name", "ann")
    assert (f"{site.url}/levels/" in one.out, site.get("/published").json()["total"]) == (True, 0)
    assert puzzle("submit", "tutorial", "--publish").status == 0
    assert [pack["levels"] for pack in site.get("/published").json()["packs"]] == [12]


@pytest.mark.slow
def test_a_refused_level_is_named_by_its_number_in_the_file(puzzle, serve, tmp_path):
    site = serve()
    (tmp_path / "new.sok").write_text(f"{TWO_BOXES}\n\n{CORRIDOR}\nTip: {'long ' * 200}\n\nRR")
    outcome = puzzle("submit", "new.sok", "--publish", "--json", "--server", site.url, "--name", "ann")
    assert (outcome.status, [row["code"] for row in outcome.json]) == (1, ["invalid_tip", "missing"])
    assert "nothing is published: level 2: the tip is longer" in outcome.err


def test_a_sign_in_link_carries_a_name_both_ways(puzzle, serve):
    site = serve()
    site.submit("Ann", CORRIDOR, "RR")
    link = f"{site.url}/join#token={site.tokens['Ann']}"
    wrong = puzzle("submit", "--token", f"{link}0")
    assert (wrong.status, "does not know that sign-in link" in wrong.err, Outbox().accounts()) == (
        2,
        True,
        [],
    )
    assert (
        "leave out --server" in puzzle("submit", "--token", link, "--server", f"127.0.0.1:{free_port()}").err
    )
    assert "Signed in as Ann" in puzzle("submit", "--token", link).err
    assert puzzle("submit", "--show-link").out == f"{link}\n"
