"""The question on quitting with a win or a game that could not be stored."""

from collections.abc import Callable
from functools import partial

from puzzle.app.dialogs.menu import Choice
from puzzle.app.play.progress.autosave import Autosave
from puzzle.app.play.progress.win import save_as_file
from puzzle.app.services import Services
from puzzle.engine.errors import UserError
from puzzle.engine.wording import sentence


def offer_unsaved_work(
    services: Services, autosave: Autosave, then: Callable[[], None], news: str = ""
) -> None:
    """Does `then` once everything is stored, or the player chooses to go on regardless."""
    autosave.save()
    if not autosave.unsaved_work:
        then()
        return

    def copy() -> str:
        services.clipboard.set_clipboard_text(autosave.unsaved_wins or autosave.unsaved_work)
        return "Copied. Paste it somewhere safe before you quit."

    def save() -> str:
        return f"Saved as {save_as_file('unsaved', autosave.unsaved_work)}"

    def ask_again_after(rescue: Callable[[], str]) -> None:
        try:
            outcome = rescue()
        except UserError as error:
            outcome = sentence(str(error))
        offer_unsaved_work(services, autosave, then, outcome)

    choices: list[Choice] = [
        ("Copy the solution" if autosave.unsaved_wins else "Copy the moves", partial(ask_again_after, copy)),
        ("Save it as a file", partial(ask_again_after, save)),
        ("Try to store it again", partial(ask_again_after, lambda: "It still cannot be stored.")),
        ("Quit anyway", then),
    ]
    explanation = news or "Your data cannot be written, so quitting now would lose it."
    services.dialogs.close_all()
    services.ask(
        "A win is not stored" if autosave.unsaved_wins else "A game is not stored", explanation, choices
    )
