import re

from puzzle.site import static_files
from tests.boards import CORRIDOR


def test_each_static_file_has_its_type_and_may_be_kept_for_good(serve):
    http = serve().http
    answers = {name: http.get(static_files.address(name)).headers for name in static_files.files()}
    assert {(name.rpartition(".")[2], headers["content-type"]) for name, headers in answers.items()} == {
        ("css", "text/css; charset=utf-8"),
        ("js", "text/javascript; charset=utf-8"),
        ("svg", "image/svg+xml"),
    }
    assert {headers["cache-control"] for headers in answers.values()} == {
        "public, max-age=31536000, immutable"
    }


def test_a_page_names_only_its_own_versions_files_and_no_others_are_served(serve):
    http = serve().http
    page = http.get(f"/levels/{CORRIDOR.id}")
    assert set(re.findall(r'"/static/([^/"]+)', page.text)) == {page.headers["pushback-version"]}
    for address in (
        "/static/site.css",
        "/static/0123456789ab/site.css",
        static_files.address("%2e%2e/forms.py"),
    ):
        refusal = http.get(address)
        assert (refusal.status_code, refusal.headers["cache-control"]) == (404, "private, no-cache")


def test_answers_are_compressed_unless_they_may_hold_a_secret(serve):
    http = serve().http
    for address in ("/", f"/levels/{CORRIDOR.id}", static_files.address("site.css"), "/openapi.json"):
        assert http.get(address).headers["content-encoding"] == "gzip"
    for answer in (
        http.get("/join"),
        http.post("/join", data={"name": "reflected"}),
        http.get("/openapi.json", headers={"Authorization": "Bearer secret"}),
    ):
        assert (len(answer.content) > 1000, answer.headers.get("content-encoding")) == (True, None)
