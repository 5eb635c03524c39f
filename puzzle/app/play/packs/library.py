"""Adding packs to the player's library from the game, tidying it, and clearing progress."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Protocol

from puzzle.app.dialogs.file_chooser import FileChooser
from puzzle.app.dialogs.form import Field, Form
from puzzle.app.dialogs.menu import Choice
from puzzle.app.dialogs.recent_files import forget_file, recent_files
from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.play.level.replays import Replays
from puzzle.app.play.packs import navigation
from puzzle.app.play.packs.navigation import PackLevel
from puzzle.app.play.packs.pack_progress import PackProgress, progress_of_packs
from puzzle.app.play.progress.autosave import Autosave
from puzzle.app.preferences import RECENT
from puzzle.app.services import Services
from puzzle.engine.errors import LevelError, UserError
from puzzle.engine.wording import counted, excerpt
from puzzle.formats.pack import Entry, Pack
from puzzle.formats.reading import parse_pack
from puzzle.library.importing import Imported, add_contents, add_packs, add_pasted, keep_solutions
from puzzle.library.own_work import Taken, disowned, take_recordings
from puzzle.library.packs import PackSource, library_packs
from puzzle.library.rename_and_remove import remove_pack, rename_pack
from puzzle.player.solution_store import BestCounts


class GameScreen(Protocol):
    """What the parts of the play screen ask of it."""

    place: PackLevel
    open_level: OpenLevel
    replays: Replays
    solved: dict[str, BestCounts]

    @property
    def is_active(self) -> bool: ...

    def open(self, place: PackLevel) -> None: ...
    def open_pack(self, source: PackSource, pack: Pack) -> None: ...
    def open_browser(self) -> None: ...
    def read_solutions_again(self) -> None: ...
    def delete_solutions(self, solutions: Collection[tuple[str, str]]) -> None: ...


def source_named(name: str) -> PackSource:
    return next(source for source in library_packs() if source.name == name)


def news_of(imported: Imported, title: str) -> str:
    verb = "Added" if imported.is_new else "Updated" if imported.is_updated else "You already have"
    copy = f" What it replaced is kept as {imported.backup}" if imported.backup else ""
    return f"{verb} {title}. It is under All levels, and commands call it {imported.name}.{copy}"


def owner_choices(use: Callable[[bool], None]) -> list[Choice]:
    """Returns the answers to whose some moves are. `use` is told whether they are the player's."""
    return [("Someone else's", partial(use, False)), ("Mine", partial(use, True))]


def _keep_boards(data: bytes) -> tuple[Imported, PackLevel, str]:
    """Adds pasted boards to the library. Returns them, the first that is playable, and any problem."""
    pasted = parse_pack(data)
    if not (first := next((entry for entry in pasted.entries if entry.level), None)):
        raise LevelError(f"the board is not playable: {'; '.join(pasted.entries[0].problems)}")
    is_whole_pack = pasted.title and len(pasted.entries) > 1
    try:
        added = add_contents(data, pasted.title) if is_whole_pack else add_pasted(pasted)
        source = source_named(added.name)
        pack = source.read_with_solutions()
    except UserError as error:
        return (
            Imported("pasted", pasted, is_new=True),
            PackLevel(PackSource("pasted", Path("pasted")), pasted, first),
            f"The board is not kept: {error}",
        )
    place = PackLevel(source, pack, next(each for each in pack.entries if each.board == first.board))
    left_out = 0 if is_whole_pack else sum(not entry.level for entry in pasted.entries)
    return added, place, f"Left out: {counted(left_out, 'board')} that cannot be played." if left_out else ""


class PlayerLibrary:
    """What one play screen does to the library. `then` is called once a change has been made."""

    def __init__(self, screen: GameScreen, services: Services, autosave: Autosave) -> None:
        self._screen, self._services, self.autosave = screen, services, autosave
        self._notices, self._dialogs = services.notices, services.dialogs

    def packs(self) -> list[PackProgress]:
        recent = self._services.preferences.string_map(RECENT)
        return progress_of_packs(self._screen.place, recent, self._screen.solved)

    def open(self, source: PackSource) -> None:
        def play(pack: Pack) -> None:
            self._screen.open_pack(source, pack)
            self._dialogs.close_all()

        self._services.wait_for(f"Opening {source.path.name}", source.read_with_solutions, play)

    def ask_to_open(self) -> None:
        note = "The file is played where it is, and stays among your recent files."
        self._choose_file("Open", note, lambda path: self.open(PackSource.of_file(path)))

    def ask_to_import(self) -> None:
        self._choose_file("Import", "A copy joins your library, and the file is left alone.", self._import)

    def _import(self, path: Path) -> None:
        def add() -> tuple[list[Imported], PackSource, Pack]:
            added = add_packs(path)
            source = source_named(added[0].name)
            return added, source, source.read_with_solutions()

        def play(result: tuple[list[Imported], PackSource, Pack]) -> None:
            added, source, pack = result
            self._dialogs.close_all()
            news = f"Added {sum(each.is_new for each in added):,} of {len(added):,} packs. See All levels."
            self._notices.say(news if added[1:] else news_of(added[0], pack.title))
            with self._notices.showing_errors("Cannot play that"):
                self._screen.open_pack(source, pack)
            self.ask_whose_solutions(*added)

        self._services.wait_for(f"Importing {path.name}", add, play)

    def _choose_file(self, verb: str, note: str, accept: Callable[[Path], None]) -> None:
        recent = recent_files(self._services.preferences)
        folder = recent[0].path.parent if recent else Path.cwd()
        self._dialogs.open(FileChooser(f"{verb} levels", note, folder, recent, accept, verb=verb))

    def paste_boards(self, text: str) -> None:
        """Keeps pasted boards, so that their games can be reopened. A whole pack with a title stays apart."""

        def play(result: tuple[Imported, PackLevel, str]) -> None:
            pasted, place, problem = result
            self._screen.open(place)
            if problem:
                self._notices.warn(problem)
            self.ask_whose_solutions(pasted)

        self._services.wait_for("Pasting", partial(_keep_boards, text.encode(errors="replace")), play)

    def ask_whose_solutions(self, *added: Imported) -> None:
        entries = [entry for each in added for entry in each.pack.entries if entry.recordings]

        def take(is_mine: bool) -> None:
            def work() -> tuple[Taken, tuple[PackSource, Pack] | None]:
                taken = take_recordings(entries, is_mine=is_mine)
                first, *_ = added if is_mine else keep_solutions(added)
                source = source_named(first.name) if first.name != added[0].name else None
                return taken, (source, source.read_with_solutions()) if source else None

            def report(result: tuple[Taken, tuple[PackSource, Pack] | None]) -> None:
                taken, other = result
                if other:
                    self._screen.open_pack(*other)
                elif taken.games:
                    self._screen.open(self._screen.place)  # which reads its new branches
                self._screen.read_solutions_again()
                news = [f"Added {counted(taken.solutions, 'new solution')} to yours."] if is_mine else []
                news += [f"Kept {counted(taken.games, 'saved game')} under Branches."] if taken.games else []
                news += [f"The pack with these solutions is {other[0].name}."] if other else []
                if news:
                    self._notices.say(" ".join(news))

            self.autosave.save()
            self._services.wait_for("Checking the moves", work, report)

        if entries:
            text = (
                "These levels come with solutions or saved games. Someone else's solutions give par, and you "
                "can watch them. Yours count as solved, and can be submitted. Saved games become branches."
            )
            self._services.ask("Whose are the solutions?", text, owner_choices(take))

    def ask_to_rename(self, pack: PackProgress, then: Callable[[PackSource], None]) -> None:
        def rename(title: str) -> None:
            renamed, place = rename_pack(pack.source, title), self._screen.place
            if place.source == pack.source:
                place.pack.title = renamed.summary().title
                self._screen.open(place._replace(source=renamed))
            then(renamed)

        field = Field("Title", pack.title)
        form = Form(
            "Rename the pack", "Your games and solutions stay with its levels.", [field], "Rename", rename
        )
        field.is_all_selected = True
        self._dialogs.open(form)

    def ask_to_remove(self, pack: PackProgress, then: Callable[[], None]) -> None:
        source = pack.source

        def remove() -> None:
            if source.is_imported:
                self._notices.say(f"Removed. A copy is kept as {remove_pack(source)}")
            else:
                forget_file(self._services.preferences, source.path)
            if self._screen.place.source == source:
                self._screen.open(navigation.last_place({}, self._screen.solved))
            then()

        fate = (
            "A copy of its file is kept among your backups."
            if source.is_imported
            else "The file itself is left alone."
        )
        text = f"{excerpt(pack.title, 60)} leaves this list. {fate} Your solutions and saved games are kept."
        self._services.confirm("Remove the pack?", text, ("Remove it", remove))

    def ask_to_clear(
        self, title: str, level_ids: Collection[str], then: Callable[[], None], pack: Pack | None = None
    ) -> None:
        """Given a `pack`, it also offers to undo taking that pack's solutions as the player's."""

        def disown(entries: list[Entry]) -> None:
            self.autosave.save()
            self._screen.delete_solutions(disowned(entries))
            self._notices.say("The pack's solutions no longer count as yours.")
            then()

        def clear(*, solutions_too: bool) -> None:
            self.autosave.clear(set(level_ids), solutions_too=solutions_too)
            if self._screen.place.level.id in level_ids:
                self._screen.open(self._screen.place)
            self._screen.read_solutions_again()
            self._notices.say(f"Cleared your progress in {excerpt(title, 60)}.")
            then()

        choices: list[Choice] = []
        if pack and any(entry.recordings for entry in pack.entries):
            choices.append(
                ("Clear only the solutions that came with the pack", partial(disown, pack.entries))
            )
        self._services.confirm(
            "Clear your progress?",
            f"This is for {excerpt(title, 60)}, and cannot be undone. Bookmarks go too. "
            "Leaderboards are not changed.",
            ("Clear moves and branches, but keep solutions", partial(clear, solutions_too=False)),
            ("Clear everything, solutions too", partial(clear, solutions_too=True)),
            *choices,
        )
