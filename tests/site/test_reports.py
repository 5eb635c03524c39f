import pytest

from puzzle.leaderboard.storage import reports
from tests.boards import CORRIDOR, PLAYER_ON_GOAL
from tests.leaderboard.harness import hall


@pytest.fixture
def admin(puzzle, database_url):
    return lambda *arguments: puzzle("admin", *arguments, "--database", database_url)


def report(site, reason, headers=(), **subject):
    return site.http.post(
        "/report", params=subject or {"pack": "ann.halls"}, data={"reason": reason}, headers=headers
    )


def test_the_operator_reads_and_dismisses_what_visitors_report(site, admin):
    site.publish_pack("ann", 1)
    site.publish("ann")
    sent = [report(site, "Copied\r\nfrom me") for _ in range(2)]
    sent += [report(site, "Rude", level=level.id) for level in (hall(1), PLAYER_ON_GOAL)]
    assert {each.status_code for each in sent} == {303}
    listed = admin("reports", "--json").json["reports"]
    assert [(row["pack"], row["level_id"], row["reason"]) for row in listed] == [
        ("community", PLAYER_ON_GOAL.id, "Rude"),
        ("ann.halls", hall(1).id, "Rude"),
        ("ann.halls", None, "Copied from me"),
    ]
    assert admin("dismiss", listed[0]["id"], 99).status == 2
    assert admin("dismiss", "ann.halls").out == "Dismissed 2 reports.\n"
    admin("dismiss", listed[0]["id"])
    assert admin("reports").out == "0 reports.\n"


def test_only_what_is_published_can_be_reported_and_only_from_this_site(site, admin):
    site.publish_pack("ann", 1)
    links = [
        "/report?" in site.http.get(path).text
        for path in ("/packs/ann.halls", f"/levels/{hall(1).id}", "/packs/samples", f"/levels/{CORRIDOR.id}")
    ]
    assert links == [True, True, False, False]
    refused = [
        report(site, "Bad", **subject)
        for subject in ({"pack": "samples"}, {"level": CORRIDOR.id}, {"pack": "\0"})
    ]
    refused += [report(site, text) for text in ("", "x" * 501, "\x1b[2J")]
    refused.append(report(site, "Bad", {"Sec-Fetch-Site": "same-site"}))
    assert [each.status_code for each in refused] == [404, 404, 404, 422, 422, 422, 403]
    assert "x" * 501 in refused[4].text
    assert admin("reports", "--json").json["total"] == 0


def test_reports_are_bounded(site, monkeypatch):
    monkeypatch.setattr(reports, "MAX_REPORTS_OF_ONE_THING", 2)
    monkeypatch.setattr(reports, "MAX_REPORTS", 3)
    site.publish_pack("ann", 1)
    sent = [report(site, text) for text in "abc"] + [report(site, text, level=hall(1).id) for text in "ab"]
    assert [each.status_code for each in sent] == [303, 303, 409, 303, 409]
