import io
import zipfile

import pytest

from puzzle import LimitError, PuzzleError, read_pack
from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_a_zip_and_a_folder_are_one_pack_in_natural_order(tmp_path):
    files = {
        "set/room10.xsb": str(PLAYER_ON_GOAL),
        "set/Room2.xsb": f"Author: Ann\n\n{CORRIDOR}\n\nNamed\n{TWO_BOXES}",
        "set/readme.txt": "Have fun",
        "set/.hidden": str(CORRIDOR),
        "__MACOSX/set/room10.xsb": "\0",
    }
    (tmp_path / "rooms.zip").write_bytes(zipped(files))
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(tmp_path / "rooms")
    for pack in (read_pack(tmp_path / "rooms.zip"), read_pack(tmp_path / "rooms")):
        assert [
            (each.number, each.title, each.author, each.level, each.place()) for each in pack.entries
        ] == [
            (1, "1", "Ann", CORRIDOR, "set/Room2.xsb, line 3"),
            (2, "Named", "Ann", TWO_BOXES, "set/Room2.xsb, line 8"),
            (3, "room10", "", PLAYER_ON_GOAL, "set/room10.xsb, line 1"),
        ]
        assert (pack.title, [warning.file for warning in pack.warnings]) == ("rooms", ["set/readme.txt"])


@pytest.mark.slow
def test_a_zip_or_a_folder_past_the_limit_is_refused(tmp_path):
    with pytest.raises(LimitError, match="64 MiB"):
        parse_pack(zipped({f"{number}.txt": bytes(1 << 20) for number in range(65)}))
    with (tmp_path / "film").open("wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(LimitError, match="64 MiB"):
        read_pack(tmp_path)


def test_a_damaged_zip_is_named():
    data = zipped({"a.xsb": str(CORRIDOR)})
    for damaged in (data[:-30], data[:40] + bytes(9) + data[49:]):
        with pytest.raises(PuzzleError, match="zip is damaged"):
            parse_pack(damaged)


def test_the_files_of_a_zip_share_the_limit_on_lines():
    with pytest.raises(LimitError, match="2,000,000 lines"):
        parse_pack(zipped({name: str(CORRIDOR) + "\n" * 1_000_001 for name in "ab"}))
