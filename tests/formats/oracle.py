"""What must hold for a level's recordings, judged by `verify`. The tests and the fuzzer share it."""

from puzzle import NotSolvedError, PuzzleError, verify


def assert_recordings_are_sorted_rightly(entry):
    """A win is a solution. A legal line that stops short is a saved game, unless its title says otherwise."""
    for recording in entry.recordings if entry.level else []:
        try:
            verify(entry.level, recording.text)
        except NotSolvedError:
            is_called_solution = "solution" in recording.title.lower()
            assert recording.text in (entry.solutions if is_called_solution else entry.saved_games)
        except PuzzleError:
            continue
        else:
            assert recording.text in entry.solutions
            assert recording.text not in entry.saved_games
