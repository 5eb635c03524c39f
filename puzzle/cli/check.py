"""puzzle check"""

import typer

from puzzle.cli.arguments import AsJson, PackName
from puzzle.cli.output import CHECK_FAILED, say, say_json, with_progress
from puzzle.engine.printable import counted
from puzzle.engine.symmetry import fingerprint
from puzzle.formats.pack import Entry
from puzzle.library.packs import find_pack
from puzzle.solver.diagnosis import diagnose
from puzzle.solver.meter import Meter

_SECONDS_A_LEVEL = 2


def check(pack_name: PackName, as_json: AsJson = False) -> None:
    """Find unplayable levels, stuck boxes and duplicates."""
    pack = find_pack(pack_name).read()
    first_seen: dict[bytes, Entry] = {}
    findings = [(entry, _problems(entry, first_seen)) for entry in with_progress(pack.entries, "Checking")]
    faulty = sum(bool(problems) for _, problems in findings)
    if as_json:
        say_json(
            [
                {"number": entry.number, "title": entry.title, "line": entry.line, "problems": problems}
                for entry, problems in findings
            ]
        )
    else:
        for entry, problems in findings:
            if problems:
                say("\n  ".join([f"Level {entry.number}, {entry.title} (line {entry.line})", *problems]))
        say(f"{counted(len(findings), 'level')}: {f'{faulty:,} with problems' if faulty else 'no problems'}.")
    raise typer.Exit(CHECK_FAILED if faulty else 0)


def _problems(entry: Entry, first_seen: dict[bytes, Entry]) -> list[str]:
    if (level := entry.level) is None:
        return entry.problems
    trouble = diagnose(level, level.boxes, level.player, Meter(_SECONDS_A_LEVEL))
    problems = [f"the box at {x},{y} {trouble.cause.value}" for x, y in trouble.boxes] if trouble else []
    original = first_seen.setdefault(fingerprint(level), entry)
    if original is not entry:
        how = "" if original.level == level else ", up to rotation, mirroring and scenery"
        problems.append(f"it is a duplicate of level {original.number}{how}")
    return problems
