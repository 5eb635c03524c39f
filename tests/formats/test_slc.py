import pytest

from puzzle import LevelError
from puzzle.formats.reading import parse_pack
from puzzle.formats.slc import write_slc
from tests.boards import CORRIDOR
from tests.formats.harness import essence, packs
from tests.sampling import for_any

ROWS = "".join(f"<L>{row}</L>" for row in CORRIDOR.rows)


def slc(doctype='SYSTEM "SokobanLev.dtd"', encoding="ISO-8859-1"):
    return f"""<?xml version="1.0" encoding="{encoding}"?>
<!DOCTYPE SokobanLevels {doctype}>
<SokobanLevels><Title>Caf\xe9 &amp; co</Title><LevelCollection Copyright="Us">
<Level Id="open"><L>#@$.</L></Level>
<Level Id="fine " Copyright="Them">{ROWS}<L></L></Level>
</LevelCollection></SokobanLevels>"""


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "utf-8", "utf-16"])
def test_titles_authors_and_lines(encoding):
    pack = parse_pack(slc(encoding=encoding).encode(encoding))
    assert (pack.title, pack.author) == ("Caf\xe9 & co", "Us")
    found = [(entry.title, entry.author, entry.level, entry.line) for entry in pack.entries]
    assert found == [("open", "", None, 4), ("fine", "Them", CORRIDOR, 5)]


def test_an_external_dtd_is_never_read(tmp_path):
    (tmp_path / "broken.dtd").write_text("<<<")
    assert (
        len(parse_pack(slc(f'SYSTEM "{(tmp_path / "broken.dtd").as_uri()}"').encode("latin-1")).entries) == 2
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (slc('[<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]'), "entities"),
        (slc('[<!ATTLIST L big CDATA "aaaa">]'), "defaults"),
        (slc()[:-20], "broken at line 6"),
        (slc(encoding="klingon"), "encoding"),
        (slc(encoding="shift_jis"), "encoding"),
    ],
)
def test_bad_xml_is_refused_with_its_cause(text, cause):
    with pytest.raises(LevelError, match=cause):
        parse_pack(text.encode("latin-1"))


@for_any(packs())
def test_slc_keeps_what_it_has_a_place_for(pack):
    fields = "title", "author", "board"
    assert essence(parse_pack(write_slc(pack)), *fields) == essence(pack, *fields)
