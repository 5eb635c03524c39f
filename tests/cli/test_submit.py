"""puzzle submit, against a real server."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from puzzle import verify
from puzzle.library.outbox import Outbox
from puzzle.library.solution_store import SolutionStore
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
    assert "ask its operator" in puzzle(*submit, "--token", "wrong").err
    assert site.http.head("/healthz").status_code == 200


def test_a_token_goes_only_to_the_server_that_issued_it(puzzle, pack_file):
    seen = []

    class Stranger(BaseHTTPRequestHandler):
        def do_POST(self):
            seen.append((self.path, self.headers["Authorization"]))
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(307)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    Outbox().choose_account(f"http://127.0.0.1:{free_port()}", "ann", "secret")
    with HTTPServer(("127.0.0.1", 0), Stranger) as stranger:
        threading.Thread(target=stranger.serve_forever, args=[0.01]).start()
        arguments = "--server", f"127.0.0.1:{stranger.server_port}", "--name", "ann"
        outcome = puzzle("submit", pack_file, "--level", 1, "--solution", "RR", *arguments)
        stranger.shutdown()
    assert seen == [("/api/v1/players", None)]
    assert "did not answer as a Pushback leaderboard" in outcome.err
