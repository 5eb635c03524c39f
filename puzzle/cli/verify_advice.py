"""What to do about the failures that `puzzle verify` found."""

import re
from collections.abc import Iterator
from pathlib import Path

from puzzle.formats.writing import holds_solutions
from puzzle.library.packs import PackSource
from puzzle.verifying.verdicts import Verdict


def advice(
    named: str, source: PackSource, folder: Path | None, failed: list[Verdict], is_given: bool
) -> Iterator[str]:
    """Yields a sentence for each kind of failure. `named` is the pack as the command was given it."""
    if "://" in named:  # a link is a secret, so it is not repeated
        yield "Join with `puzzle edit LINK`: the editor flags these levels, and K attaches a solution."
        return
    pack, first = _quoted(named), failed[0].entry
    if is_given and first.level:
        yield f"Correct those moves. To find others, run: puzzle solve {pack} --level {first.number}"
        return
    in_place = not folder and source.is_users_file and holds_solutions(source.path)
    output = f" --output {_quoted(str(folder or 'solved.sok'))}"
    if any(verdict.entry.level is None for verdict in failed):
        yield f"To see and mend what makes a level unplayable, run: puzzle edit {pack}"
    if any(verdict.entry.level and verdict.failures for verdict in failed):
        repairing = "" if in_place else output
        yield f"To replace the broken solutions, run: puzzle solve {pack} --repair{repairing}"
        yield f"If that finds a level unsolvable, mend its board with: puzzle edit {pack}"
    if any(verdict.is_missing for verdict in failed):
        adding = f" --output {pack} --force" if in_place else output
        yield f"Excuse missing solutions with --allow-missing. To find them, run: puzzle solve {pack}{adding}"


def _quoted(argument: str) -> str:
    """Double quotes, unlike those of `shlex`, are understood by the shells of Windows too."""
    return argument if re.fullmatch(r"[\w./:-]+", argument) else f'"{argument}"'
