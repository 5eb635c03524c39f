"""Sending the open level to a leaderboard."""

from functools import partial

from puzzle.app.dialogs.account import account_form
from puzzle.app.services import Services
from puzzle.editor.conversion import entry_of
from puzzle.editor.document import LevelDraft
from puzzle.engine.errors import UserError
from puzzle.engine.level import Level
from puzzle.engine.solutions.replay import verify


def publish(services: Services, draft: LevelDraft, solvers_solution: str) -> None:
    level = Level(draft.rows)
    proof = entry_of(draft, 1).par or (solvers_solution and verify(level, solvers_solution))
    if not proof:
        raise UserError("only a proved level can be published, so win it in a test-play first")
    if not draft.title:
        raise UserError("give the level a title first")
    note = "The board, title and solution go public under your name. Only the operator can take them back."
    send = partial(services.submitter.publish, title=draft.title, proof=proof)
    services.dialogs.open(account_form(services.submitter, "Publish", note, send))
