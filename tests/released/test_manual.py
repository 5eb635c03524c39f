"""All that the manuals of 0.1.0 and 0.2.0 show is still offered, and so are their bundled levels."""

import inspect
import json
import re
from operator import attrgetter
from pathlib import Path

import pytest

import puzzle as package
from puzzle import Direction, Game, Level, LevelError, PuzzleError, Replay, read_pack, verify
from tests.boards import CORRIDOR

HERE = Path(__file__).parent
MANUAL = json.loads((HERE / "manual.json").read_text())
LEVELS = json.loads((HERE / "levels.json").read_text())


@pytest.mark.parametrize("command", MANUAL["flags"])
def test_a_command_has_its_flags(puzzle, command):
    outcome = puzzle(*command.split()[1:], "--help")
    assert outcome.status == 0
    assert set(re.findall(r"--[a-z-]+", outcome.out.partition("Options:")[2])) >= set(
        MANUAL["flags"][command].split()
    )


def test_every_python_name_has_its_members_and_takes_its_arguments():
    with pytest.raises(LevelError) as unplayable:
        Level.from_text("#@#")
    pack = read_pack(HERE / "0.1.0/draft-as-saved.sok")
    made = [CORRIDOR, Direction.UP, Game(CORRIDOR), Replay(CORRIDOR, ""), verify(CORRIDOR, "RR"), pack]
    made += [pack.entries[0], PuzzleError("an error"), unplayable.value]
    examples = {"": package} | {type(each).__name__: each for each in made}
    for owner, members in MANUAL["members"].items():
        assert [name for name in members.split() if not hasattr(examples[owner], name)] == []
    for name, arguments in MANUAL["arguments"].items():
        inspect.signature(attrgetter(name)(package)).bind(**dict.fromkeys(arguments.split()))


def fields_in(document, node):
    """Yields the name of each field or parameter under a node of OpenAPI, and whether it is required."""
    if isinstance(node, dict):
        if "$ref" in node:
            node = document["components"]["schemas"][node["$ref"].split("/")[-1]]
        yield from ((name, name in node.get("required", ())) for name in node.get("properties", ()))
        yield from ((each["name"], each["required"]) for each in node.get("parameters", ()))
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from fields_in(document, child)


def test_every_route_takes_and_gives_its_fields_and_demands_no_other(serve):
    document = serve().http.get("/openapi.json").json()
    for route, shown in MANUAL["routes"].items():
        method, path = route.split()
        operation = document["paths"][path][method.lower()]
        answers = {name for name, _ in fields_in(document, operation.pop("responses"))}
        takes, sends = set(fields_in(document, operation)), set(shown["sends"].split())
        assert answers >= set(shown["answers"].split()), route
        assert {name for name, _ in takes} >= sends, route
        assert {name for name, is_required in takes if is_required and name not in path} <= sends, route


def test_every_page_is_at_its_address(serve):
    site = serve()
    site.submit("ann", CORRIDOR, "RR")
    for page in (
        "/",
        "/published",
        "/packs/samples",
        f"/levels/{CORRIDOR.id}",
        "/solutions/1",
        "/join",
        "/edit",
    ):
        assert site.http.get(page).status_code == 200, page


@pytest.mark.parametrize("pack", LEVELS)
def test_a_bundled_pack_has_its_boards_in_their_order(puzzle, pack):
    assert " ".join(row["id"] for row in puzzle("levels", pack, "--json").json) == LEVELS[pack]
