import json
import subprocess
import sys

import pytest

import puzzle as package

MAIN = "from puzzle.cli.main import main; main()"
SERVER_EXTRA = ["alembic", "fastapi", "limits", "python_multipart", "sqlalchemy", "uvicorn"]


def run(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)


def our_modules_loaded_by(*arguments):
    listing = "atexit.register(lambda: print(json.dumps(list(sys.modules))))"
    done = run(f"import atexit, json, sys; {listing}; {MAIN}", *arguments)
    return {name for name in json.loads(done.stdout.splitlines()[-1]) if name.split(".")[0] == "puzzle"}


def run_without(packages, *arguments):
    return run(f"import sys; sys.modules.update(dict.fromkeys({packages})); {MAIN}", *arguments)


def test_verify_loads_only_what_it_uses():
    loaded = our_modules_loaded_by("verify", "tutorial")
    assert "puzzle.cli.verify" in loaded
    assert len(loaded) <= 75
    unused = ["app", "client", "editor", "leaderboard", "protocol", "solver", "together", "ui"]
    assert not loaded & {f"puzzle.{name}" for name in unused}


@pytest.mark.parametrize("argument", ["--version", "verfy"])
def test_the_version_and_a_mistyped_command_load_no_command(argument):
    loaded = our_modules_loaded_by(argument)
    assert {name for name in loaded if name.startswith("puzzle.cli.")} == {
        "puzzle.cli.main",
        "puzzle.cli.output",
    }
    assert "puzzle.engine.game" not in loaded


def test_a_mistyped_command_gets_a_suggestion(puzzle):
    status, _, err = puzzle("verfy")
    assert (status, "Did you mean 'verify'" in err) == (2, True)


def test_help_lists_every_command_in_order_even_without_the_server_extra():
    rows = run_without(SERVER_EXTRA, "--help").stdout.partition("Commands:\n")[2].splitlines()
    assert " ".join(row.split()[0] for row in rows) == (
        "play replay levels solutions import remove backup restore edit verify check convert solve "
        "analyze optimize generate submit top serve admin"
    )


@pytest.mark.parametrize(
    ("missing", "arguments", "extra"),
    [
        (SERVER_EXTRA, ["serve"], "server"),
        (SERVER_EXTRA, ["admin", "turn-off", "publishing"], "server"),
        (["fastapi"], ["serve"], "server"),
        (["psycopg"], ["serve", "--database", "postgresql:///pushback"], "postgres"),
    ],
)
def test_a_missing_extra_gets_one_sentence(missing, arguments, extra):
    done = run_without(missing, *arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f'pip install ".[{extra}]"' in done.stderr


def test_the_package_lists_its_names_before_loading_them():
    code = (
        "import puzzle, sys; print(set(puzzle.__all__) <= set(dir(puzzle)), 'puzzle.engine' in sys.modules)"
    )
    assert run(code).stdout == "True False\n"


def test_a_star_import_gives_every_public_name_and_no_other_is_made_up():
    names = {}
    exec("from puzzle import *", names)
    assert {name: names[name].__name__ for name in package.__all__} == {
        name: name for name in package.__all__
    }
    assert not hasattr(package, "Sokoban")


def test_help_needs_neither_the_network_client_nor_the_window():
    assert run_without(["httpx", "arcade", "pyglet"], "--help").returncode == 0
