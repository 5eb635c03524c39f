import mimetypes
from pathlib import Path

from puzzle.leaderboard.web import api


def test_static_files_keep_their_types_whatever_the_system_says(start, monkeypatch):
    files = list(Path(api.__file__).with_name("static").glob("*.*"))
    mimetypes.init()
    for file in files:
        monkeypatch.setitem(mimetypes.types_map, file.suffix, "text/plain")  # as Windows' registry may
    http = start().http
    types = {(file.suffix, http.get(f"/static/{file.name}").headers["content-type"]) for file in files}
    assert types == {
        (".css", "text/css; charset=utf-8"),
        (".js", "text/javascript; charset=utf-8"),
        (".svg", "image/svg+xml"),
    }
