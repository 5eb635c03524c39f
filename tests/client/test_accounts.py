"""A token, and a solution that waits, belong to one name on one server."""

import pytest

from puzzle.client.accounts import find_token
from puzzle.client.api import Client
from puzzle.player.outbox import Outbox
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import Identity
from tests.app.harness import app_on, fill_in, finish_work, notice, tap, walk
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES
from tests.leaderboard.harness import PACKS
from tests.processes import free_port
from tests.servers import served_in_a_thread


@pytest.fixture
def submit(puzzle, pack_file):
    return lambda *options: puzzle("submit", pack_file, "--level", 1, "--solution", "RR", *options)


def test_a_mistyped_token_or_another_names_replaces_nothing(puzzle, serve, submit):
    site = serve()
    submit("--server", site.url, "--name", "ann")
    site.headers("bob")
    before = Outbox().accounts()
    mistyped = submit("--name", "ann", "--token", "wrong")
    borrowed = submit("--name", "ann", "--token", site.tokens["bob"])
    assert (mistyped.status, "does not know that" in mistyped.err) == (2, True)
    assert (borrowed.status, "for the name bob, and not for ann" in borrowed.err) == (2, True)
    assert (Outbox().accounts(), site.ranking(CORRIDOR)) == (before, [("ann", 2, 2)])


def test_the_games_form_checks_a_token_too(serve, submit):
    site, app = serve(), app_on(CORRIDOR)
    submit("--server", site.url, "--name", "ann")
    before = Outbox().accounts()
    walk(app, "RR")
    tap(app, "Shift+M")
    fill_in(app, site.url, "ann", "wrong")
    assert (notice(app).startswith("Not signed in"), Outbox().accounts()) == (True, before)


@pytest.mark.slow
def test_a_name_outlasts_another_database_at_the_same_address(puzzle, submit, tmp_path):
    port = free_port()

    def database(name):
        return served_in_a_thread(str(tmp_path / name), PACKS, None, port)

    with database("first") as site:
        submit("--server", site.url, "--name", "ann")
        first = puzzle("submit", "--show-link").out
    with database("second") as site:
        assert submit().status == 0
    with database("third") as site:
        site.headers("Ann")
        assert submit("--token", site.tokens["Ann"]).status == 0
    with database("first"):
        assert puzzle("submit", "--show-link").out == first
    with database("second") as site:
        assert (submit().status, site.ranking(CORRIDOR)) == (0, [("ann", 2, 2)])


def test_a_name_is_not_lost_with_the_answer_that_gave_it(serve, submit, monkeypatch):
    site, register = serve(), Client.register

    def unanswered(*arguments):
        register(*arguments)
        raise RefusedError(503, "unreachable", "the connection broke")

    with monkeypatch.context() as patch:
        patch.setattr(Client, "register", unanswered)
        assert submit("--server", site.url, "--name", "ann").status == 1
    assert (submit().status, site.ranking(CORRIDOR)) == (0, [("ann", 2, 2)])


def test_a_token_follows_its_server_to_https_and_never_back(monkeypatch):
    monkeypatch.setattr(Client, "identity", lambda client: Identity(client.token.removeprefix("token of ")))
    outbox = Outbox()
    for name, first, then, follows in ("ann", "http", "https", True), ("bob", "https", "http", False):
        outbox.choose_account(f"{first}://localhost", name, f"token of {name}")
        account = outbox.choose_account(f"{then}://localhost", name)
        with Client(account.server) as client:
            assert find_token(client, outbox, account) == follows


def test_a_solution_waits_for_its_own_server_and_name(puzzle, serve, submit, pack_file):
    down, other = f"http://127.0.0.1:{free_port()}", serve()
    submit("--server", down, "--name", "ann")
    second = "submit", pack_file, "--level", 2, "--solution", "RRlldRR"
    puzzle(*second, "--server", down, "--name", "bob")
    puzzle(*second, "--server", other.url, "--name", "ann")
    assert (other.ranking(CORRIDOR), other.ranking(TWO_BOXES)) == ([], [("ann", 7, 4)])
    assert f"puzzle submit --server {down} --name ann" in puzzle("submit").err

    with served_in_a_thread("first.sqlite3", PACKS, None, int(down.rpartition(":")[2])) as site:
        puzzle("submit", "--server", down, "--name", "bob")
        assert site.ranking(CORRIDOR) == []
        puzzle("submit", "--name", "ann")
        assert (site.ranking(CORRIDOR), site.ranking(TWO_BOXES)) == ([("ann", 2, 2)], [("bob", 7, 4)])


def test_a_solution_goes_under_the_name_that_replaces_a_refused_one(puzzle, serve, submit):
    site = serve()
    site.headers("ann")
    assert "is taken" in submit("--server", site.url, "--name", "ann").err
    puzzle("submit", "--name", "ann 2")
    assert (site.ranking(CORRIDOR), len(Outbox().accounts())) == ([("ann 2", 2, 2)], 1)


def test_the_game_says_when_a_solution_left_waiting_is_refused(serve):
    site, outbox = serve(), Outbox()
    outbox.add(outbox.choose_account(site.url, "ann"), [(PLAYER_ON_GOAL.id, "urrdL")])
    app = app_on(CORRIDOR)
    finish_work(app, 2)
    assert "did not accept a solution that was waiting" in notice(app)


def test_a_solution_that_never_left_is_not_given_to_the_next_name(puzzle, submit, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
    assert "SSL_CERT_FILE" in submit("--server", f"https://127.0.0.1:{free_port()}", "--name", "ann").err
    puzzle("submit", "--name", "bob")
    outbox = Outbox()
    assert {each.name: len(outbox.waiting(each)) for each in outbox.accounts()} == {"ann": 1, "bob": 0}


def test_a_refused_names_solution_is_not_given_to_a_name_that_was_here_before(puzzle, serve, submit):
    site = serve()
    site.headers("bob")
    puzzle("submit", "--server", site.url, "--token", site.tokens["bob"])
    site.headers("ann")
    assert "is taken" in submit("--name", "ann").err
    assert "--name ann" in puzzle("submit", "--name", "bob").err
    assert site.ranking(CORRIDOR) == []
    puzzle("submit", "--token", site.tokens["ann"])
    assert site.ranking(CORRIDOR) == [("ann", 2, 2)]


def test_showing_a_link_chooses_no_name(puzzle, serve, submit):
    site = serve()
    submit("--server", site.url, "--name", "bob")
    bobs = puzzle("submit", "--show-link").out
    submit("--name", "ann")
    before = Outbox().accounts()
    assert "anne has no token yet" in puzzle("submit", "--show-link", "--name", "anne").err
    assert (puzzle("submit", "--show-link", "--name", "Bob").out, Outbox().accounts()) == (bobs, before)


def test_a_sign_in_link_given_as_the_server_signs_in(serve, submit):
    site = serve()
    site.headers("ann")
    submit("--server", f"{site.url}/join#token={site.tokens['ann']}", "--name", "ann")
    assert site.ranking(CORRIDOR) == [("ann", 2, 2)]
