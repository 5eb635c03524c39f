import gzip
from dataclasses import replace

import pytest

from puzzle import PuzzleError, read_pack
from puzzle.formats.pack import Recording
from puzzle.formats.saving.original import Original, new_file
from tests.formats.dialects import BOARDS, DIALECTS

ONE, TWO, THREE = BOARDS
WALLED = ["######", "#@#$.#", "######"]


@pytest.fixture
def updated(tmp_path):
    def update(data, encoding=None, header=(), **changes):
        """Changes the second level."""
        path = tmp_path / "pack.sok"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        original = Original(path, encoding)
        entries = list(original.pack.entries)
        entries[1] = replace(entries[1], **changes)
        return original.update(replace(original.pack, **dict(header), entries=entries), original.levels, path)

    return update


@pytest.mark.parametrize(
    ("dialect", "changes", "old", "new"),
    [
        ("numbered", {"title": "Two"}, "; 2", "; Two"),
        ("numbered", {"author": "Me"}, TWO, f"{TWO}\nAuthor: Me"),
        ("numbered", {"header": {"title": "Mine"}}, "; Pack", "; Mine"),
        ("bare", {"title": "Two"}, TWO, f"{TWO}\nTitle: Two"),
        ("bare", {"header": {"title": "Mine"}}, f"{ONE}\n", f"Collection: Mine\n\n{ONE}\n"),
        ("tight", {"title": ""}, "; 2", ""),
        ("title below", {"title": "Two"}, "; T2", "; Two"),
        ("keys above", {"author": ""}, "T2\nAuthor: Me", "T2\nAuthor: "),
        ("commented", {"title": "Two"}, "Title: T2", "Title: Two"),
        ("commented", {"notes": "ID: 2\nhi\nother"}, "T2\nComment: hi\nmore", "T2\nComment:\nhi\nother"),
        ("commented", {"notes": "ID: 2"}, "T2\nComment: hi\nmore\nComment-End:", "T2"),
        ("commented", {"board": ["######", "#@$ .#", "######"]}, "#@-$.#", "#@$-.#"),
        ("run-length", {"board": ["######", "#@$ .#", "######"]}, "#@-$.#", "#@$-.#"),
        ("letters", {"board": ["######", "#@$ .#", "######"]}, "#p b.#", "#pb .#"),
        ("indented", {"board": [*WALLED, " ##"]}, "#@ $.#\n    ######", "#@#$.#\n    ######\n     ##"),
        ("mailed", {"board": [*WALLED, " ##"]}, "#@ $.#\n> ######", "#@#$.#\n> ######\n>  ##"),
        ("double-spaced", {"board": [*WALLED, " ##"]}, "#@ $.#\n\n######", "#@#$.#\n\n######\n\n ##"),
        (
            "mailed",
            {"title": "Dull"},
            "> T2\n> \n> ######\n> #@ $.#\n> ######\n",
            "> \n> ######\n> #@ $.#\n> ######\nTitle: Dull\n",
        ),
        (
            "hanging moves",
            {"recordings": [Recording("rR", "Solution")]},
            ": RR\nTitle: T2",
            "\nrR\nTitle: T2",
        ),
        ("slc", {"title": "A & B"}, "'T2'", '"A &amp; B"'),
        (
            "commented",
            {"notes": "ID: 2\nhi\nmore\nDate: May"},
            "T2\nComment: hi\nmore\nComment-End:",
            "T2\nComment:\nhi\nmore\nComment-End:\nDate: May",
        ),
        ("title below", {"notes": "Date: May\nCopyright: Us"}, "; T2", "; T2\nDate: May"),
        ("commented", {"tip": "Go"}, "Title: T2", "Title: T2\nTip: Go"),
        ("title below", {"author": ""}, "T2\n; Copyright: Us", "T2\nComment:\nCopyright: Us\nComment-End:"),
        (
            "slc",
            {"header": {"notes": "Email: us@example.org\nHi"}},
            "<Description/>",
            "<Description>Hi</Description>",
        ),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_edit_changes_only_its_own_text(updated, dialect, changes, old, new, newline):
    text = DIALECTS[dialect]
    assert text.count(old) == 1
    update = updated(text.replace("\n", newline), **changes)
    assert (update.data.decode(), update.rewrites) == (text.replace(old, new).replace("\n", newline), [])


@pytest.mark.parametrize(
    ("codec", "mark", "named", "title"),
    [
        ("utf-8", "\ufeff", None, "\u5931"),
        ("utf-8", "\ufeff", "utf-8-sig", "\u5931"),
        ("utf-16-le", "\ufeff", None, "\u5931"),
        ("utf-16-be", "\ufeff", None, "\u5931"),
        ("cp1252", "", None, "\u20ac"),
        ("gbk", "", "gbk", "\u5931"),
    ],
)
def test_the_encoding_and_its_mark_are_kept(updated, codec, mark, named, title):
    text = f"{mark}:: caf\xe9\n{DIALECTS['numbered']}"
    update = updated(text.encode(codec), named, title=title)
    assert (update.data, update.encoding) == (text.replace("; 2", f"; {title}").encode(codec), named)


def test_text_that_the_encoding_cannot_hold_makes_the_file_utf_8(updated):
    text = f":: caf\xe9\n{DIALECTS['numbered']}"
    update = updated(text.encode("cp1252"), title="\u5931")
    assert update.data == text.replace("; 2", "; \u5931").encode()
    assert update.rewrites == ["The text does not fit windows-1252, so the file is now UTF-8."]


def test_slc_keeps_its_declared_encoding_whatever_the_text(updated):
    text = DIALECTS["slc"].replace('"1.0"', '"1.0" encoding="ISO-8859-1"')
    update = updated(text, title="\xe9\u5931")
    assert update.data == text.replace("'T2'", '"\xe9&#22833;"').encode("latin-1")


def test_a_larger_board_sets_the_sizes_in_slc(updated):
    text = updated(DIALECTS["slc"], board=["#######", "#@  $.#", "#######"]).data.decode()
    assert 'Copyright="Us" MaxWidth="7">' in text
    assert 'Stars="2" Width="7">' in text


def test_blank_rows_around_an_edited_board_stay_in_slc(updated):
    rows = "".join(f"<L>{row}</L>" for row in ["", "######", "#@ $.#", "######", "", " "])
    levels = f'<Level Id="1"><L>#####</L><L>#@$.#</L><L>#####</L></Level><Level Id="2">{rows}</Level>'
    text = f"<SokobanLevels><LevelCollection>{levels}</LevelCollection></SokobanLevels>"
    assert updated(text, board=WALLED).data.decode() == text.replace("#@ $.#", "#@#$.#")


def test_a_compressed_file_stays_compressed(updated):
    stored = gzip.compress(DIALECTS["numbered"].encode(), mtime=12345)
    assert updated(stored).data == stored
    assert gzip.decompress(updated(stored, title="Two").data).decode() == DIALECTS["numbered"].replace(
        "; 2", "; Two"
    )


def test_a_level_without_a_title_does_not_take_the_note_above_it(updated, tmp_path):
    update = updated(f"T1\n\n{ONE}\n\nA note\n\nT2\n\n{TWO}\n", title="")
    assert update.data.decode() == f"T1\n\n{ONE}\n\nA note\n\nComment:\nComment-End:\n\n{TWO}\n"


def test_an_edited_slc_level_keeps_what_pushback_does_not_know(updated):
    extra = '<Level Id="T2" Stars="2"><!-- caf\xe9 --><Hint by="me">a &lt; b</Hint>'
    text = DIALECTS["slc"].replace("<Level Id='T2' Stars=\"2\">", extra).replace("\n", "\r\n")
    update = updated(text.encode("utf-16"), board=WALLED)
    assert (update.data, update.rewrites) == (text.replace("#@ $.#", "#@#$.#").encode("utf-16"), [])


def test_a_field_that_slc_lacks_is_added(updated):
    text = DIALECTS["slc"].replace("  <Title>Pack</Title>\n", "")
    update = updated(text, header={"title": "Mine"})
    assert update.data.decode() == text.replace("<LevelC", "<Title>Mine</Title>\n  <LevelC")


def test_what_would_be_misread_is_not_written(updated, tmp_path):
    with pytest.raises(PuzzleError, match="nothing is written, since the moves of level 2 would be misread"):
        updated(DIALECTS["bare"], recordings=[Recording("rR", "Solution: RR")])


def test_moves_that_could_be_a_word_get_a_label(tmp_path):
    (path := tmp_path / "pack.sok").write_text(ONE)
    pack = read_pack(path)
    pack.entries[0].recordings = [Recording("Ur", "Mine")]
    assert new_file(pack, path).data.endswith(b"Solution (Mine)\nUr\n")
