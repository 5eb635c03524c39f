"""puzzle check"""

import typer

from puzzle.cli.arguments import AsJson, Encoding, PackNames, find_pack_or_link, for_each_pack, say_warnings
from puzzle.cli.output import say, say_json, with_progress
from puzzle.engine.fingerprint import fingerprint
from puzzle.engine.wording import counted, printable
from puzzle.formats.pack import Entry
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import diagnose

_SECONDS_A_LEVEL = 2


def check(pack_names: PackNames, encoding: Encoding = None, as_json: AsJson = False) -> None:
    """Find unplayable levels, stuck boxes, idle switches, duplicates, and lines that were not understood."""
    rows: list[dict[str, object]] = []

    def passes(name: str) -> bool:
        source = find_pack_or_link(name, encoding)
        heading = printable(name.partition("/edit#")[0]) if len(pack_names) > 1 else ""
        pack = source.read()
        has_fault = say_warnings(pack, heading=heading)
        first_seen: dict[bytes, Entry] = {}
        found = [(entry, _problems(entry, first_seen)) for entry in with_progress(pack.entries, "Checking")]
        if as_json:
            rows.extend(_as_json(source.name, entry, problems) for entry, problems in found)
        else:
            _say_report(heading, found, has_fault)
        return not has_fault and not any(problems for _, problems in found)

    status = for_each_pack(pack_names, passes)
    if rows:
        say_json(rows)
    raise typer.Exit(status)


def _as_json(pack_name: str, entry: Entry, problems: list[str]) -> dict[str, object]:
    place = {"file": entry.file or None, "line": entry.line}
    found = {"problems": problems, "warnings": _warnings(entry)}
    return {"pack": pack_name, "number": entry.number, "title": entry.title, **place, **found}


def _say_report(heading: str, found: list[tuple[Entry, list[str]]], has_fault: bool) -> None:
    if heading:
        say(heading)
    for entry, problems in found:
        if lines := [*problems, *(f"warning: {warning}" for warning in _warnings(entry))]:
            say("\n  ".join([f"Level {entry.number}, {entry.title} ({entry.place()})", *lines]))
    faulty = sum(bool(problems) for _, problems in found)
    verdicts = [f"{faulty:,} with problems"] if faulty else []
    verdicts += ["a merge conflict"] if has_fault else []
    say(f"{counted(len(found), 'level')}: {', and '.join(verdicts) or 'no problems'}.")


def _warnings(entry: Entry) -> list[str]:
    return list(map(str, entry.level.warnings)) if entry.level else []


def _problems(entry: Entry, first_seen: dict[bytes, Entry]) -> list[str]:
    if (level := entry.level) is None:
        return entry.problems
    deadlock = diagnose(level, level.boxes, level.player, SearchBudget(_SECONDS_A_LEVEL))
    problems = deadlock.sentences() if deadlock else []
    original = first_seen.setdefault(fingerprint(level), entry)
    if original is not entry:
        how = "" if original.level == level else ", up to rotation, mirroring and scenery"
        problems.append(f"it is a duplicate of level {original.number}{how}")
    return problems
