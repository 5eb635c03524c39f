"""Which published pack a file is."""

from pathlib import Path

import pytest

from tests.app.harness import answer, app_on, fill_in, finish_work, tap
from tests.boards import CORRIDOR
from tests.leaderboard.harness import hall

pytestmark = pytest.mark.slow


def write_halls(name, *lengths, unproved=()):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    levels = (f"{hall(n)}\nTitle: Hall {n}\n\n{'' if n in unproved else 'R' * n}" for n in lengths)
    path.write_text("\n\n".join(levels))


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def publish(puzzle, site):
    def publish(name, *lengths, unproved=(), options=()):
        write_halls(name, *lengths, unproved=unproved)
        return puzzle("submit", name, "--publish", "--server", site.url, "--name", "ann", *options)

    return publish


def published(site):
    return sorted(site.titles(pack["name"]) for pack in site.get("/published").json()["packs"])


@pytest.mark.parametrize("names", [("rooms+", "rooms++"), ("किला", "केला"), ("x" * 60 + "1", "x" * 60 + "2")])
def test_files_whose_names_are_alike_are_two_packs(puzzle, publish, site, names):
    for length, name in enumerate(names, 3):
        publish(f"{name}.sok", length)
    assert published(site) == [["Hall 3"], ["Hall 4"]]
    puzzle("submit", f"{names[1]}.sok", "--withdraw")
    assert published(site) == [["Hall 3"]]


def test_another_file_of_the_same_name_replaces_a_pack_only_by_force(publish, site):
    publish("a/rooms.sok", 3, 4)
    refused = publish("b/rooms.sok", 5)
    assert (refused.status, "ann.rooms" in refused.err, published(site)) == (1, True, [["Hall 3", "Hall 4"]])
    assert (publish("b/rooms.sok", 5, options=["--force"]).status, published(site)) == (0, [["Hall 5"]])


def test_an_update_says_what_it_adds_and_removes_and_may_come_from_a_moved_file(publish, site):
    publish("a/rooms.sok", 3)
    assert "adds 1 level (Hall 5) and edits 1 level (Hall 4)" in publish("a/rooms.sok", 4, 5).err
    assert "This update adds 1 level (Hall 6)." in publish("b/rooms.sok", 4, 5, 6).err
    assert published(site) == [["Hall 4", "Hall 5", "Hall 6"]]


def test_an_update_never_drops_a_level_for_want_of_a_solution(publish, site):
    publish("rooms.sok", 3, 4)
    refused = publish("rooms.sok", 3, 5, unproved=[5])
    assert (refused.status, "nothing is published: level 2 cannot be proved" in refused.err) == (1, True)
    assert published(site) == [["Hall 3", "Hall 4"]]
    publish("rooms.sok", 3, 4, 5, 6, unproved=[5])
    assert published(site) == [["Hall 3", "Hall 4", "Hall 6"]]


def test_the_editor_asks_before_it_replaces_another_pack(publish, site):
    publish("a/sample.sok", 3)
    app = app_on(f"{CORRIDOR}\nTitle: New\n\nRR")
    tap(app, "E", "Ctrl+Shift+P", "Enter")
    fill_in(app, site.url, "ann")
    finish_work(app)
    assert (app.dialog.title, published(site)) == ("Replace another pack?", [["Hall 3"]])
    answer(app, "Replace")
    finish_work(app)
    assert ("removes 1 level (Hall 3)" in app.dialog.text, published(site)) == (True, [["New"]])


def test_the_command_refuses_to_leave_solutions_behind_until_told_to(puzzle, publish, site):
    publish("rooms.sok", 3)
    site.submit("bob", hall(3), "RRR")
    assert "1 started, 1 solved, par 3 not beaten" in puzzle("submit", "rooms.sok", "--feedback").out
    own = puzzle("submit", "rooms.sok", "--level", 1, "--solution", "RRR")
    assert (own.status, "not ranked: you published this level" in own.out) == (0, True)
    refused = publish("rooms.sok", 4, options=["--force"])
    assert (refused.status, published(site)) == (1, [["Hall 3"]])
    assert '1 solution will not carry over (1 on "Hall 3")' in refused.err
    assert "--leave-behind" in refused.err
    assert "and 1 did not" in publish("rooms.sok", 4, options=["--leave-behind"]).err
    site.submit("cy", hall(4), "RRRR")
    assert puzzle("top", f"{site.url}/levels/{hall(3).id}", "--json").json[0]["player"] == "cy"


def test_the_editor_shows_the_counts_and_asks_before_it_leaves_solutions_behind(publish, site):
    publish("sample.sok", 3)
    site.submit("bob", hall(3), "RRR")
    app = app_on(f"{hall(4)}\nTitle: New\n\nRRRR")
    tap(app, "E", "Ctrl+Shift+P")
    answer(app, "See how many")
    fill_in(app, site.url, "ann")
    finish_work(app)
    assert app.dialog.choices[0][0] == "Level 1: 1 started, 1 solved, par 3 not beaten (Hall 3)"
    tap(app, "Esc", "Ctrl+Shift+P", "Enter", "Enter")
    finish_work(app)
    assert (app.dialog.title, published(site)) == ("Leave solutions behind?", [["Hall 3"]])
    answer(app, "Publish all the same")
    finish_work(app)
    assert published(site) == [["New"]]


def test_top_finds_a_published_pack_by_its_file_or_its_link(puzzle, publish, site):
    site.submit("bob", CORRIDOR, "RR")
    link = publish("samples.sok", 3, 4).out.split()[-1]
    site.submit("cy", hall(3), "RRR")
    site.submit("cy", hall(4), "RRRR")
    for arguments in ["samples.sok"], [link], [link, "--level", 2], [f"{site.url}/levels/{hall(3).id}"]:
        assert [row["player"] for row in puzzle("top", *arguments, "--json").json] == ["cy"]
    assert "has no level 3" in puzzle("top", link, "--level", 3).err
