import os
import shutil
import subprocess
import sys

import pytest

from puzzle.formats.archives import zip_of
from puzzle.library.importing import add_pasted
from puzzle.library.packs import CAMPAIGN
from tests.boards import CORRIDOR, CORRIDOR_SOLVED, PLAYER_ON_GOAL, TWO_BOXES
from tests.formats.harness import SAMPLES, read


def test_an_imported_pack_brings_its_solutions_and_outlives_its_file(puzzle, pack):
    assert "as two-rooms" in puzzle("import", pack, "--mine").out
    assert "You have this pack" in puzzle("import", pack).out
    pack.unlink()
    assert puzzle("levels", "--json").json[-1] == {"name": "two-rooms", "title": "two-rooms", "levels": 2}
    rows = puzzle("solutions", "Two Rooms", "--json").json
    assert [(row["number"], row["solution"]) for row in rows] == [(1, CORRIDOR_SOLVED)]


def test_importing_never_replaces_a_pack_or_leaves_the_library(puzzle, tmp_path, home):
    for board in (CORRIDOR, TWO_BOXES):
        (tmp_path / "tutorial.xsb").write_text(f"Collection: ../../evil\n\n{board}")
        puzzle("import", "tutorial.xsb")
    puzzle("import", "tutorial.xsb", "--name", "../up")
    assert puzzle("import", "tutorial.xsb", "--name", "up").status == 2
    assert {path.stem for path in (home / "packs").iterdir()} == {"tutorial-2", "tutorial-3", "up"}


def test_force_replaces_an_imported_pack(puzzle, pack):
    puzzle("import", pack)
    pack.write_text(str(PLAYER_ON_GOAL))
    puzzle("import", pack, "--force")
    assert [row["id"] for row in puzzle("levels", "two-rooms", "--json").json] == [PLAYER_ON_GOAL.id]


def test_a_folder_a_zip_and_another_encoding_are_imported_in_one_call(puzzle, tmp_path):
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms" / "a.xsb").write_text(str(CORRIDOR))
    assert puzzle("import", "rooms", SAMPLES / "two-levels.zip").status == 0
    assert puzzle("import", SAMPLES / "gbk.txt", "--encoding", "gbk").status == 0
    assert {row["name"]: row["levels"] for row in puzzle("levels", "--json").json[-3:]} == {
        "gbk": 2,
        "rooms": 1,
        "two-levels": 2,
    }
    assert puzzle("levels", "gbk", "--json").json[1]["title"] == "\u540e\u95e8"


def test_two_files_of_one_name_do_not_replace_each_other(puzzle, tmp_path, home):
    for folder, board in (("x", CORRIDOR), ("y", TWO_BOXES)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "p.xsb").write_text(str(board))
    puzzle("import", "x/p.xsb", "y/p.xsb", "--force")
    assert {path.stem for path in (home / "packs").iterdir()} == {"p", "p-2"}


def ids_in(puzzle, name):
    return [row["id"] for row in puzzle("levels", name, "--json").json]


def test_a_link_is_updated_in_place_and_replaces_no_other_pack(puzzle, file_host, tmp_path):
    (tmp_path / "rooms.sok").write_text(str(PLAYER_ON_GOAL))
    puzzle("import", "rooms.sok")
    link = f"{file_host.url}/get//rooms.sok?v=1"
    file_host.pages["/get//rooms.sok?v=1"] = str(CORRIDOR).encode()
    assert "as rooms-2" in puzzle("import", link, "--force").out
    assert "up to date" in puzzle("import", link).out
    file_host.pages["/get//rooms.sok?v=1"] = str(TWO_BOXES).encode()
    assert "Updated rooms-2" in puzzle("import", link).out
    assert (ids_in(puzzle, "rooms"), ids_in(puzzle, "rooms-2")) == ([PLAYER_ON_GOAL.id], [TWO_BOXES.id])

    puzzle("import", "rooms.sok", "--name", "rooms-2", "--force")
    assert "as rooms-3" in puzzle("import", link).out
    assert ids_in(puzzle, "rooms-2") == [PLAYER_ON_GOAL.id]
    assert puzzle("import", link, "--name", "tutorial", "--force").status == 2


def test_a_bad_download_leaves_the_pack_and_the_other_arguments_alone(puzzle, file_host, pack):
    file_host.pages["/a.sok"] = str(CORRIDOR).encode()
    puzzle("import", f"{file_host.url}/a.sok")
    file_host.pages["/a.sok"] = b"Moved away"
    outcome = puzzle("import", f"{file_host.url}/a.sok", f"{file_host.url}/join#token=secret", pack)
    assert (outcome.status, "as two-rooms" in outcome.out, ids_in(puzzle, "a")) == (2, True, [CORRIDOR.id])
    assert "a.sok: there is no Sokoban board" in outcome.err
    assert ("a sign-in link" in outcome.err, "secret" in outcome.err) == (True, False)


def test_every_page_of_a_pack_imports_the_same_pack(puzzle, serve):
    site = serve()
    assert "3 levels as samples" in puzzle("import", f"{site.url}/packs/samples").out
    for path in ("/packs/samples/standings", "/api/v1/packs/samples/levels.sok"):
        assert "as samples, and it is up to date" in puzzle("import", site.url + path).out
    assert "1 level as second" in puzzle("import", f"{site.url}/levels/{TWO_BOXES.id}?pack=samples").out
    assert "no such pack" in puzzle("import", f"{site.url}/packs/gone").err


@pytest.mark.parametrize(("flag", "solved"), [("--mine", 1), ("--not-mine", 0)])
def test_a_flag_says_whose_the_solutions_are(puzzle, pack, flag, solved):
    puzzle("import", pack, flag)
    assert len(puzzle("solutions", "two-rooms", "--json").json) == solved
    assert "Solved in 2 moves" in puzzle("replay", "two-rooms", "--level", "1", "--text").out


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "solved"), [(b"\n", 0), (b"y\n", 1)])
def test_a_terminal_is_asked_whose_the_solutions_are(puzzle, pack, typed, solved):
    keyboard, terminal = pytest.importorskip("pty").openpty()
    os.write(keyboard, typed)
    command = [sys.executable, "-m", "puzzle", "import", pack]
    subprocess.run(command, stdin=terminal, stdout=terminal, stderr=terminal, check=True, timeout=60)
    os.close(terminal)
    os.close(keyboard)
    assert len(puzzle("solutions", "two-rooms", "--json").json) == solved


def test_not_mine_says_so_if_they_were_taken_before(puzzle, pack):
    puzzle("import", pack, "--mine")
    assert "For 1 level, one of these counts as yours already" in puzzle("import", pack, "--not-mine").err


def test_a_pack_that_is_forced_out_updated_or_rewritten_is_kept(puzzle, pack, file_host, home):
    old = [pack.read_bytes(), str(CORRIDOR).encode(), b"5#|#@$.#|5#"]
    file_host.pages["/a.sok"] = old[1]
    puzzle("import", pack, f"{file_host.url}/a.sok")
    pack.write_bytes(old[2])
    assert "two-rooms.pack" in puzzle("import", pack, "--force").err
    file_host.pages["/a.sok"] = str(TWO_BOXES).encode()
    assert "a.pack" in puzzle("import", f"{file_host.url}/a.sok").err
    puzzle("import", pack, "--name", "pasted")
    for level in (CORRIDOR, TWO_BOXES):
        add_pasted(read(str(level)))
    assert sorted(path.read_bytes() for path in (home / "backups").iterdir()) == sorted(old)


def room(length):
    return f"{length + 5}#|#@{'-' * length}$.#|{length + 5}#\n\n"


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    ("sizes", "packs"),
    [
        ({"a.sok": 2, "b.sok": 3, "c.sok": 1, "d/a.sok": 4}, {"a": 2, "b": 3, "c": 1, "a-2": 4}),
        ({"1.xsb": 1, "2.xsb": 1, "more.sok": 3}, {"all": 2, "more": 3}),
        ({"1.xsb": 1, "2.xsb": 1}, {"all": 2}),
    ],
)
def test_each_pack_in_a_folder_stays_one_and_lone_levels_gather(puzzle, tmp_path, sizes, packs, is_zipped):
    (tmp_path / "all" / "d").mkdir(parents=True)
    (tmp_path / "all" / "readme").write_text("Have fun")
    for number, (name, size) in enumerate(sizes.items()):
        (tmp_path / "all" / name).write_text(f"Collection: {name}\n\n" + room(number) * size)
    source = shutil.make_archive("all", "zip", "all") if is_zipped else "all"
    for flags in ([], [], ["--force"]):
        assert "readme is left out" in puzzle("import", source, *flags).err
        assert {
            row["name"]: row["levels"] for row in puzzle("levels", "--json").json[len(CAMPAIGN) :]
        } == packs


@pytest.mark.parametrize(
    ("names", "stored"),
    [
        (["con", "AUX", "com1", "console"], {"con-pack", "aux-pack", "com1-pack", "console"}),
        (["\u2764\ufe0f Cafe\u0301s"], {"caf\xe9s"}),
        (["\u0915\u093f\u0932\u093e", "\u0915\u0947\u0932\u093e"], None),
    ],
)
def test_a_name_suits_windows_and_keeps_its_vowels(puzzle, tmp_path, home, names, stored):
    for number, name in enumerate(names):
        (tmp_path / "a.sok").write_text(room(number))
        puzzle("import", "a.sok", "--name", name)
        assert len(puzzle("levels", name, "--json").json[0]["board"][0]) == number + 5
    assert {path.stem for path in (home / "packs").iterdir()} == (stored or set(names))


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot have such a file")
def test_a_pack_that_has_such_a_name_already_is_still_found(puzzle, home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "con.pack").write_text(str(CORRIDOR))
    assert ids_in(puzzle, "con") == [CORRIDOR.id]


def test_a_downloaded_zip_keeps_its_packs_apart_and_updates_each(puzzle, file_host):
    for size in (3, 4):
        file_host.pages["/all.zip"] = zip_of(
            [("a.sok", room(1).encode() * 2), ("d/a.sok", room(2).encode() * size)]
        )
        puzzle("import", f"{file_host.url}/all.zip")
        assert {row["name"]: row["levels"] for row in puzzle("levels", "--json").json[len(CAMPAIGN) :]} == {
            "a": 2,
            "a-2": size,
        }


@pytest.mark.parametrize("news", ["Tip: Push.", "Author: Bo", "A note.", "\nSolution\nRR"])
def test_a_held_pack_is_added_again_only_with_something_that_it_lacks(puzzle, tmp_path, home, news):
    (tmp_path / "old.sok").write_text(f"Room\n\n{CORRIDOR}\n")
    (tmp_path / "new.sok").write_text(f"Room\n\n{CORRIDOR}\n{news}\n")
    puzzle("import", "old.sok")
    assert "puzzle play new" in puzzle("import", "new.sok").out
    assert "puzzle play new" in puzzle("import", "new.sok").out
    assert sorted(path.stem for path in (home / "packs").iterdir()) == ["new", "old"]
    assert (home / "packs" / "new.pack").read_bytes() == (tmp_path / "new.sok").read_bytes()
