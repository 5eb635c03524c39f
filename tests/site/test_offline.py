import io

from PIL import Image

from puzzle.formats.reading import parse_pack
from puzzle.site import offline
from tests.boards import CORRIDOR, TWO_BOXES
from tests.leaderboard.contests import add_contest
from tests.leaderboard.harness import PACKS, hall

PACKS_WITH_PAR = {"rated": parse_pack(f"One\n\n{TWO_BOXES}\nSolution\ndRRlluRR\n".encode()), **PACKS}


def test_what_is_kept_offline_is_the_same_for_everyone_and_holds_no_secret(site):
    addresses = "/offline/pages.json", "/offline/packs/samples", "/service-worker.js"
    site.submit("annabel", CORRIDOR, "RR")
    anonymous = [site.http.get(address) for address in addresses]
    site.http.post("/sign-in", data={"link": site.tokens["annabel"]})
    assert "annabel" in site.http.get("/").text
    for address, answer in zip(addresses, anonymous, strict=True):
        assert (answer.status_code, site.http.get(address).text) == (200, answer.text)
        assert "set-cookie" not in answer.headers
        assert 'name=\\"ticket' not in answer.text


def test_a_packs_levels_are_sent_again_only_when_they_have_changed(site):
    name = site.publish_pack("ann", 2, 3).json()["name"]
    address = f"/offline/packs/{name}"
    known = {"If-None-Match": site.http.get(address).headers["etag"]}
    assert site.http.get(address, headers=known).status_code == 304
    site.publish_pack("ann", 2, 3, 4)
    levels = site.http.get(address, headers=known).json()["levels"]
    assert [level["title"] for level in levels] == ["Hall 2", "Hall 3", "Hall 4"]
    site.withdraw("ann")
    assert site.http.get(address, headers=known).status_code == 404


def test_a_pack_past_the_limit_says_how_many_levels_it_has(site, monkeypatch):
    monkeypatch.setattr(offline, "MOST_LEVELS", 2)
    pack = site.http.get("/offline/packs/samples").json()
    assert (len(pack["levels"]), pack["total"]) == (2, 3)


def test_a_contest_gives_away_no_par_through_medals(start):
    for hides_solutions, limits in ((False, [8, 10]), (True, None)):
        http = start(PACKS_WITH_PAR, hides_solutions=hides_solutions).http
        assert http.get("/offline/packs/rated").json()["levels"][0]["medals"] == limits
        for address in ("/", "/packs/rated", f"/levels/{TWO_BOXES.id}", "/offline/pages.json"):
            assert ("[8, 10]" in http.get(address).text) is not hides_solutions


def test_a_scheduled_contests_levels_and_par_are_sent_no_sooner_than_elsewhere(site, set_hour):
    add_contest(site, "one", f"{hall(8)}\n\nSolution\n{'R' * 8}\n")
    assert site.http.get("/offline/packs/one").status_code == 404
    for hour, limits in ((1, None), (2, [8, 10])):
        set_hour(hour)
        assert site.http.get("/offline/packs/one").json()["levels"][0]["medals"] == limits
        assert ("[8, 10]" in site.http.get("/packs/one").text) is bool(limits)


def test_the_manifests_icons_have_the_sizes_that_it_gives(serve):
    http = serve().http
    icons = {icon["src"]: icon["sizes"] for icon in http.get("/manifest.webmanifest").json()["icons"]}
    assert set(icons.values()) == {"192x192", "512x512"}
    for address, size in {**icons, "/apple-touch-icon.png": "180x180"}.items():
        assert "{}x{}".format(*Image.open(io.BytesIO(http.get(address).content)).size) == size
    assert http.get("/icon-9999.png").status_code == 404
