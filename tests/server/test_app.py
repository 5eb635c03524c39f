import mimetypes
from pathlib import Path

from puzzle import site


def test_static_files_keep_their_types_whatever_the_system_says(start, monkeypatch):
    folder = Path(site.__file__).with_name("static")
    files = [file.relative_to(folder) for file in folder.rglob("*.*")]
    mimetypes.init()
    for file in files:
        monkeypatch.setitem(mimetypes.types_map, file.suffix, "text/plain")  # as Windows' registry may
    http = start().http
    types = {(file.suffix, http.get(f"/static/{file.as_posix()}").headers["content-type"]) for file in files}
    assert types == {
        (".css", "text/css; charset=utf-8"),
        (".js", "text/javascript; charset=utf-8"),
        (".svg", "image/svg+xml"),
    }


def test_a_bad_address_gets_a_plain_page_and_only_the_api_gives_the_validators_words(site):
    unknown = site.http.get("/no/such/page")
    for path in ("/solutions/7.", "/solutions/x?page=x"):
        page = site.http.get(path)
        assert (page.status_code, "There is no such page." in page.text) == (unknown.status_code, True)
    for path, sentence in [
        ("/packs/samples?page=x", "has no valid page number"),
        ("/packs/samples?page=0", "has no valid page number"),
        ("/player", "lacks a name"),
    ]:
        page = site.http.get(path)
        assert (page.status_code, sentence in page.text, "query." in page.text) == (422, True, False)
    assert site.get("/solutions/7.").json()["detail"].startswith("path.solution_id: ")
