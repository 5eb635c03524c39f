import sqlite3

from puzzle import read_pack
from puzzle.player.solution_store import SolutionStore
from tests.app.harness import answer, app_on, tap, walk
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, TWO_BOXES


def full(*_, **__):
    raise sqlite3.OperationalError("database or disk is full")


def test_quitting_with_a_win_that_is_not_stored_offers_it_first(monkeypatch, home):
    app = app_on(CORRIDOR, TWO_BOXES)
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", full)
        walk(app, "RR")
        app.quit()
        tap(app, "Enter")
        assert (app.services.clipboard.text, app.has_quit) == (CORRIDOR_SOLVED, False)
        tap(app, "Esc", "PgDn")
        walk(app, "RRlldRR")
        app.quit()
        tap(app, "Down", "Enter")
        rescued = read_pack(home / "exports" / "unsaved.txt").entries
        assert ([entry.par.moves for entry in rescued], app.has_quit) == ([2, 7], False)
    tap(app, "Down", "Down", "Enter")
    assert (app.has_quit, len(SolutionStore().best_counts())) == (True, 2)


def test_quitting_with_moves_that_are_not_stored_offers_every_line_first(monkeypatch, home):
    app = app_on(TWO_BOXES)
    monkeypatch.setattr("sqlite3.connect", full)
    walk(app, "RR")
    tap(app, "R")
    walk(app, "dRR")
    tap(app, "Z")
    app.quit()
    assert not app.has_quit
    answer(app, "Save")
    assert read_pack(home / "exports" / "unsaved.txt").entries[0].saved_games == ["dR*R", "RR*"]
