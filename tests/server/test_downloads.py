from puzzle.formats.reading import parse_pack
from puzzle.server import downloads
from tests.boards import CORRIDOR
from tests.leaderboard.harness import PACKS, hall, sent_hall

AWKWARD = [
    "#####",
    "; 1",
    "Author: X",
    "Comment-End:",
    '"Quoted"',
    "Dull",
    "> <b>",
    "倉庫",
    "Level 2",
    "<?xml",
]


def described(pack):
    levels = [(each.title, each.author, each.tip, each.level) for each in pack.entries]
    return pack.title, pack.author, pack.notes, levels


def test_a_pack_and_a_level_arrive_with_their_texts_and_no_solution(site):
    site.publish_pack("ann", sent_hall(4, author="Bo", tip="Push."), 5, author="Ann", description="A b\n\nc")
    file = site.get("/packs/ann.halls/levels.sok")
    assert file.headers["content-disposition"] == 'attachment; filename="ann.halls.sok"'
    levels = [("Hall 4", "Bo", "Push.", hall(4)), ("Hall 5", "", "", hall(5))]
    assert described(parse_pack(file.content)) == ("Halls", "Ann", "A b\n\nc", levels)
    alone = site.get(f"/levels/{hall(4).id}/level.sok")
    assert alone.headers["content-disposition"] == 'attachment; filename="hall-4.sok"'
    assert described(parse_pack(alone.content)) == ("Hall 4", "Bo", "", levels[:1])
    assert "RRRR" not in file.text + alone.text
    community = parse_pack(site.get("/packs/community/levels.sok").content)
    assert [entry.author for entry in community.entries] == ["Bo", "Ann"]


def test_a_publishers_text_is_never_read_back_as_anything_else(site):
    levels = [sent_hall(length, title=text, author=text, tip=text) for length, text in enumerate(AWKWARD, 1)]
    site.publish_pack("ann", *levels, title="#####", description="\n".join([*AWKWARD, str(CORRIDOR)]))
    pack = parse_pack(site.get("/packs/ann.halls/levels.sok").content)
    assert described(pack)[3] == [(text, text, text, hall(length)) for length, text in enumerate(AWKWARD, 1)]
    assert (pack.title, pack.warnings) == ("#####", [])
    for length, text in enumerate(AWKWARD, 1):
        alone = parse_pack(site.get(f"/levels/{hall(length).id}/level.sok").content)
        assert described(alone) == (text, text, "", [(text, text, text, hall(length))])


def test_a_served_packs_name_may_be_in_any_script(start):
    file = start({"倉": PACKS["samples"]}).get("/packs/倉/levels.sok")
    assert file.headers["content-disposition"].endswith("\"levels.sok\"; filename*=UTF-8''%E5%80%89.sok")
    assert described(parse_pack(file.content)) == described(PACKS["samples"])


def test_a_long_community_comes_in_parts(site, monkeypatch):
    monkeypatch.setattr(downloads, "_MOST_COMMUNITY_LEVELS", 2)
    site.publish_pack("ann", 1, 2, 3)
    first, rest = (parse_pack(site.get("/packs/community/levels.sok", offset=at).content) for at in (0, 2))
    assert [entry.level for entry in first.entries + rest.entries] == [hall(1), hall(2), hall(3)]
    assert ("?offset=2" in first.notes, rest.notes) == (True, "")
    assert len(parse_pack(site.get("/packs/ann.halls/levels.sok").content).entries) == 3
