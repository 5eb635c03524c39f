"""Moving the player's solutions and saved games out of a pack's file, and into one.

Titles carry what the moves cannot: the assisted mark, a bookmark's name, and which line is the present one.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from puzzle.engine.errors import LimitError, PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.progress import tracked
from puzzle.engine.solution_string import format_lurd, format_records, tidy
from puzzle.engine.solutions.backward_lurd import format_backward, read_backward
from puzzle.engine.solutions.lurd import is_backward
from puzzle.engine.solutions.replay import Replay, verify
from puzzle.engine.solutions.score import Score
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.history import packed_moves
from puzzle.history.history import History
from puzzle.player.saved_games import SavedGame, stored_histories
from puzzle.player.solution_store import Caption, SolutionStore
from puzzle.verifying.verdicts import judge_stored

_ASSISTED = " (assisted)"
_UNNAMED = _PRESENT_LINE, _UNNAMED_BRANCH = "Saved game", "Branch"
_MOST_GAMES = 5000  # of one level, since each new branch is compared with all the others


class Taken(NamedTuple):
    """How many solutions and saved games were new to the player."""

    solutions: int
    games: int


class _Line(NamedTuple):
    """A saved game. Its `codes` are packed moves with no scopes."""

    title: str
    codes: bytes
    position: int
    is_assisted: bool
    is_backward: bool


def take_recordings(entries: Iterable[Entry], *, is_mine: bool) -> Taken:
    """Stores saved games as branches, and solutions only if they are the player's.

    Someone else's saved game is an assisted line. What cannot be replayed stays only in its pack.
    """
    scores: dict[bool, list[Score]] = {False: [], True: []}
    games: dict[Level, list[_Line]] = {}
    captions: list[Caption] = []
    for entry in tracked(entries, "levels checked"):
        if not (entry.recordings and (level := entry.level)):
            continue
        for recording in entry.recordings:
            with suppress(PuzzleError):
                is_solution = entry.is_solution(recording)
                # The solver's line may never have been redone. If it was, it is listed as a solution too.
                is_advice = "*" in recording.text and _ASSISTED in recording.title
                if is_mine and is_solution and not is_advice:
                    scores[_ASSISTED in recording.title].append(score := verify(level, recording.text))
                    if "*" not in recording.text:  # or else its title stays with it as a saved game
                        title = _unmarked(recording) or solution_title(score.moves, score.pushes)
                        captions.append(Caption(level.id, score.solution, title, recording.notes))
                if not is_solution or (is_mine and "*" in recording.text):
                    games.setdefault(level, []).append(line := _line_of(level, recording, is_mine))
                    if recording.notes:
                        captions.append(Caption(level.id, _letters(level, line), line.title, recording.notes))
        if len(games.get(level, ())) > _MOST_GAMES:
            raise LimitError(f"level {entry.number} has more than the limit of {_MOST_GAMES:,} saved games")
    store = SolutionStore()
    solutions = sum(store.add(each, is_assisted=mark) for mark, each in scores.items() if each)
    if captions:
        store.add_captions(captions)
    added = (
        _add_games(level, each, is_mine)
        for level, lines in games.items()
        for backwards in (False, True)
        if (each := [line for line in lines if line.is_backward == backwards])
    )
    return Taken(solutions, sum(added))


def with_own_work(pack: Pack) -> Pack:
    """Returns the whole pack, with the player's solutions and saved games in place of the file's."""
    store, levels = SolutionStore(), {entry.level for entry in pack.entries if entry.level}
    solved = store.best_counts()
    own = {level: list(_solutions(level, store)) if level.id in solved else [] for level in levels}
    for history in stored_histories(levels):
        own[history.game.level] += _games(history, store)

    def recordings(entry: Entry) -> list[Recording]:
        mine = own[entry.level] if entry.level else []
        held = {each.text.replace("*", "") for each in mine}
        return mine + [each for each in entry.recordings if _is_only_in_the_pack(entry, each, held)]

    return replace(pack, entries=[replace(entry, recordings=recordings(entry)) for entry in pack.entries])


def disowned(entries: list[Entry]) -> list[tuple[str, str]]:
    """Returns these levels' solutions, each with its level's id, but none that the player has played too."""
    scores = [score for entry in entries for score in judge_stored(entry, None).scores]
    histories = stored_histories({score.level for score in scores})
    played = {each.game.level: each for each in histories if not each.game.is_backward}
    return [
        (score.level.id, score.solution)
        for score in scores
        if score.level not in played
        or not played[score.level].is_own_work(packed_moves.encode(score.level.player, score.records))
    ]


def game_recordings(history: History) -> list[Recording]:
    """Returns the present line and every branch as a saved game."""
    return [_recording_of(history.game.level, line) for line in _lines(history)]


def solution_title(moves: int, pushes: int, is_assisted: bool = False) -> str:
    return _marked(f"Solution {moves}/{pushes}", is_assisted)


def _line_of(level: Level, recording: Recording, is_mine: bool) -> _Line:
    if backwards := is_backward(tidied := tidy(recording.text)):
        # A replay would give the forward solution of one that solves.
        if (read := read_backward(level, tidied)).error:
            raise read.error
        moves, position = read.game.undo_stack[:], read.saved_position
    else:
        replay = Replay(level, recording.text)
        moves, position = replay.game.redo_stack[::-1], replay.saved_position
    codes = packed_moves.encode(level.player, moves, is_backward=backwards)
    title, is_assisted = _unmarked(recording) or _PRESENT_LINE, _ASSISTED in recording.title or not is_mine
    return _Line(title, codes, len(codes) if position is None else position, is_assisted, backwards)


def _add_games(level: Level, lines: list[_Line], is_mine: bool) -> int:
    """Adds the lines that the player lacks as branches, and returns how many. All are of one direction."""
    (game := SavedGame(level, is_backward=lines[0].is_backward)).load()
    history, branches = game.history, game.history.branches
    held = {(each.codes, each.is_assisted, name) for each in _lines(history) for name in (each.title, "")}
    assisted = {
        (each.name, branches.line(each.id)): each.id for each in branches.by_id.values() if each.is_assisted
    }
    added = 0
    for title, codes, position, is_assisted, _ in lines:
        name = "" if title in _UNNAMED else title
        if codes and held.isdisjoint((codes, mark, name) for mark in (False, is_assisted)):
            held.add((codes, is_assisted, name))
            bookmark = "" if title == _UNNAMED_BRANCH else title
            if double := assisted.pop((bookmark, codes), None):  # it was first imported as someone else's
                branches.remove(double)
            branches.add(codes, is_assisted, bookmark, position)
            if is_mine and title == _PRESENT_LINE and not history.packed_moves:
                history.replace_line(codes, position, is_assisted=is_assisted)
            added += 1
    if added:
        game.save()
    return added


def _solutions(level: Level, store: SolutionStore) -> Iterator[Recording]:
    for moves, pushes, solution, is_assisted in store.all(level.id):
        for title, notes in store.captions(level.id, solution) or [(solution_title(moves, pushes), "")]:
            yield Recording(solution, _marked(title, is_assisted), notes)


def _games(history: History, store: SolutionStore) -> Iterator[Recording]:
    """Yields the saved games with their notes. An unnamed line that is a stored solution is left out."""
    level = history.game.level
    solutions = {each.solution for each in store.all(level.id)}
    for line in dict.fromkeys(_lines(history)):
        letters, moves = _letters(level, line), packed_moves.decode(level.player, line.codes)
        if line.is_backward or not (line.title in _UNNAMED and format_records(moves) in solutions):
            notes = [notes for title, notes in store.captions(level.id, letters) if title == line.title]
            yield replace(_recording_of(level, line), notes="\n\n".join(notes))


def _recording_of(level: Level, line: _Line) -> Recording:
    return Recording(_letters(level, line, line.position), _marked(line.title, line.is_assisted))


def _is_only_in_the_pack(entry: Entry, recording: Recording, held: set[str]) -> bool:
    """Whether it is a saved game that cannot be replayed, or a backward one that is not among those `held`.

    Earlier versions imported no backward lines, so the pack may have the player's only copy.
    """
    if entry.is_solution(recording):
        return False
    with suppress(PuzzleError):
        if entry.level:
            line = _line_of(entry.level, recording, is_mine=True)
            return line.is_backward and _letters(entry.level, line) not in held
    return True


def _lines(history: History) -> Iterator[_Line]:
    def plain(codes: packed_moves.PackedMoves) -> bytes:
        return bytes(packed_moves.without_scopes(codes))

    game = history.game
    if history.packed_moves:
        codes = plain(history.packed_moves)
        yield _Line(_PRESENT_LINE, codes, game.moves, history.is_assisted, game.is_backward)
    for branch in history.branches.by_id.values():
        codes = plain(history.branches.line(branch.id))
        yield _Line(
            branch.name or _UNNAMED_BRANCH, codes, branch.position, branch.is_assisted, game.is_backward
        )


def _letters(level: Level, line: _Line, position: int | None = None) -> str:
    """Returns the line as LURD, with a `*` at any `position`."""
    moves = packed_moves.decode(level.player, line.codes, is_backward=line.is_backward)
    if line.is_backward:
        return format_backward(level.player, moves, position)
    letters = format_lurd(level.player, moves)
    return letters if position is None else f"{letters[:position]}*{letters[position:]}"


def _unmarked(recording: Recording) -> str:
    return recording.title.replace(_ASSISTED, "")


def _marked(title: str, is_assisted: bool) -> str:
    return title + _ASSISTED if is_assisted else title
