import gzip
import shutil
from dataclasses import fields, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from puzzle import read_pack
from puzzle.editor import commands, painting
from puzzle.editor.conversion import entry_of, pack_of
from puzzle.editor.document import Attachment, LevelDraft, PackDraft, new_key, properties_of
from puzzle.editor.pack_file import PackFile
from puzzle.formats.files import read_bytes
from puzzle.formats.saving.misreading import level_parts
from puzzle.formats.saving.original import Original
from puzzle.formats.writing import in_lurd
from tests.boards import CORRIDOR, TWO_BOXES
from tests.corpus import CORPUS, indexed_files
from tests.editor.harness import edited, history_of, scopes
from tests.formats.dialects import BOARDS, DIALECTS
from tests.formats.harness import TRAPS
from tests.sampling import for_any, sample_sizes


def saved_and_opened(document):
    with TemporaryDirectory() as folder:
        PackFile(Path(folder, "saved.sok")).write(document)
        return PackFile(Path(folder, "saved.sok")).read()


def test_every_property_survives_saving_and_opening():
    history = history_of(f"{CORRIDOR}\n\nRR\n\n{TWO_BOXES}")
    for index, kind in [(None, PackDraft), (0, LevelDraft), (1, LevelDraft)]:
        for each in properties_of(kind):
            before = history.document
            history.execute(commands.set_property(index, each, f"The {each.name} of {index}\nand more"))
            assert history.document != before
    assert saved_and_opened(history.document) == history.document


@pytest.mark.parametrize(
    ("kind", "others"),
    [(PackDraft, {"levels", "removed"}), (LevelDraft, {"rows", "left", "top", "attachments", "key", "turn"})],
)
def test_every_field_is_a_property_or_has_its_own_place_in_the_file(kind, others):
    """A new field of another type needs code of its own in `conversion.py`, and a test that it is saved."""
    assert {each.name for each in fields(kind)} - {each.name for each in properties_of(kind)} == others


@for_any(scopes)
def test_any_document_is_saved_whole_however_unfinished(scopes):
    document = edited(scopes).document

    def essence(draft):
        seen = painting.with_enclosed_floor(draft)
        rows = entry_of(draft, 1).level or painting.rows_in(
            seen, painting.content_bounds(seen) or (0, 0, 1, 1)
        )
        return rows, draft.title, draft.author, draft.tip, draft.notes.split(), len(draft.attachments)

    assert list(map(essence, saved_and_opened(document).levels)) == list(map(essence, document.levels))


@pytest.fixture
def opened(tmp_path):
    def open_file(text=DIALECTS["commented"]):
        (tmp_path / "pack.sok").write_bytes(text.encode())
        file = PackFile(tmp_path / "pack.sok")
        return file, file.read()

    return open_file


def with_level(document, index, **changes):
    return document.with_levels({index: replace(document.levels[index], **changes)})


def text_of(file):
    return file.path.read_bytes().decode()


def test_removing_a_level_renames_nothing_and_undoing_it_restores_every_byte(opened):
    file, document = opened(text := DIALECTS["numbered"])
    assert file.write(replace(document, levels=document.levels[::2])) == ([], None)
    assert text_of(file) == text.replace(f"; 2\n\n{BOARDS[1]}\n\n", "")
    assert (file.write(document), text_of(file)) == (([], None), text)


def test_a_comment_that_ends_the_file_outlasts_the_last_level(opened):
    file, document = opened(text := DIALECTS["numbered"] + ":: the end\n")
    file.write(replace(document, levels=document.levels[:2]))
    assert text_of(file) == text.replace(f"; 3\n\n{BOARDS[2]}\n\n", "")


def test_a_moved_level_takes_its_comments_and_a_new_one_follows_the_style(opened):
    file, document = opened()
    header, *levels = DIALECTS["commented"].split(":: about")
    one, two, three = (f":: about{each}" for each in levels)
    new = LevelDraft("New", rows=("######", "#@$-.#", "######"))
    pasted = replace(document.levels[0], key="pasted")
    file.write(replace(document, levels=(document.levels[2], new, pasted, document.levels[1])))
    assert text_of(file) == f"{header}{three}######\n#@$-.#\n######\nTitle: New\n\n{one}{two}"


def test_save_as_keeps_the_bytes_in_the_same_format_and_the_contents_in_another(opened, tmp_path):
    file, document = opened(text := DIALECTS["tight"].replace("\n", "\r\n"))
    for name in ("copy.txt", "copy.xsb.gz", "copy.slc"):
        assert file.saved_as(tmp_path / name).write(document) == ([], None)
    assert (
        (tmp_path / "copy.txt").read_bytes()
        == gzip.decompress((tmp_path / "copy.xsb.gz").read_bytes())
        == text.encode()
    )
    assert PackFile(tmp_path / "copy.slc").read() == document


@pytest.mark.parametrize("knows_keys", [True, False])
def test_a_file_that_was_never_read_is_updated_all_the_same(opened, knows_keys):
    first, document = opened()
    file = PackFile(first.path, first.digest, None, document if knows_keys else None)
    assert file.write(with_level(document, 1, title="Two")) == ([], None)
    assert text_of(file) == DIALECTS["commented"].replace("T2", "Two")


def test_what_something_else_wrote_is_backed_up(opened):
    file, document = opened()
    file.path.write_text(theirs := DIALECTS["bare"])
    assert (file.write(document)[1].read_text(), text_of(file)) == (theirs, DIALECTS["commented"])


def test_a_change_of_encoding_is_said_and_backed_up_once(tmp_path):
    (path := tmp_path / "city.txt").write_bytes(stored := f"\u5931\n\n{CORRIDOR}".encode("gbk"))
    file = PackFile(path, encoding="gbk")
    document = with_level(file.read(), 0, tip="\U0001f4e6")
    remarks, backup = file.write(document)
    assert (remarks, backup.read_bytes()) == (
        ["The text does not fit gbk, so the file is now UTF-8."],
        stored,
    )
    document = with_level(document, 0, author="Me")
    assert file.write(document) == ([], None)
    assert file.read() == document


def test_a_file_that_cannot_hold_an_edit_is_written_anew_and_backed_up(tmp_path):
    text = f":: caf\xe9\n\n{BOARDS[0]}\n-----\n{BOARDS[1]}\n:: mine\n"
    (path := tmp_path / "pack.sok").write_bytes(stored := text.replace("\n", "\r\n").encode("cp1252"))
    file = PackFile(path)
    document = with_level(with_level(file.read(), 0, notes=""), 1, tip="Push")
    remarks, backup = file.write(document)
    assert remarks == ["The file's layout cannot hold this change, so all of it is written anew."]
    assert (backup.name, backup.read_bytes(), file.read()) == ("pack.sok.bak", stored, document)
    assert path.read_bytes().startswith(b":: caf\xe9\r\n")
    assert b":: mine\r\n" in path.read_bytes()


@pytest.mark.parametrize("dialect", ["commented", "slc"])
def test_what_a_save_cannot_keep_is_no_change_by_the_file(opened, dialect):
    file, document = opened(DIALECTS[dialect])
    wide = tuple(f" {row}" for row in document.levels[0].rows)
    file.write(saved := with_level(document, 0, rows=wide, left=-1, tip="Push"))
    file.path.write_bytes(
        (theirs := text_of(file).replace("T3", "Theirs").replace("about 1", "on 1")).encode()
    )
    merged, remarks = file.merge(mine := with_level(saved, 0, title="Mine"))
    assert (merged, remarks) == (with_level(mine, 2, title="Theirs"), [])
    assert file.write(merged)[1] is None
    assert text_of(file) == theirs.replace("'T1'", '"T1"').replace("T1", "Mine")


def test_both_versions_of_a_level_keep_their_comments(opened):
    file, document = opened()
    file.path.write_text(text_of(file).replace("T2", "Theirs"))
    file.write(file.merge(with_level(document, 1, title="Mine"))[0])
    assert [each.title for each in read_pack(file.path).entries] == ["T1", "Mine", "Theirs", "T3"]
    assert text_of(file).count(":: about 2") == 2


def test_a_merge_with_no_base_loses_nothing(opened):
    first, document = opened()
    first.path.write_text(text_of(first).replace("T3", "Theirs"))
    merged, _ = PackFile(first.path).merge(with_level(document, 0, title="Mine"))
    assert [each.title for each in merged.levels] == ["Mine", "T1", "T2", "T3", "Theirs"]


def test_a_board_that_would_be_read_as_two_is_saved_as_one():
    document = PackDraft(levels=(LevelDraft(rows=("#$*@", "****", "*#@#")),))
    assert saved_and_opened(document).levels == document.levels


def randomly_edited(document, random):
    index, levels = random.randrange(len(document.levels)), list(document.levels)
    level, name = levels[index], random.choice(["title", "author", "notes"])
    typed = "\n".join(random.choices(TRAPS, k=3)).strip() if name == "notes" else random.choice(TRAPS)
    match random.randrange(7):
        case 0:
            return replace(document, **{name: typed or "Pack"})
        case 1:
            levels.insert(random.randrange(len(levels)), levels.pop(index))
        case 2:
            levels.insert(index, replace(random.choice([level, LevelDraft()]), key=new_key()))
        case 3 if len(levels) > 1:
            del levels[index]
        case 4:
            levels[index] = replace(level, rows=(*level.rows, "#" * level.width))
        case 5:
            levels[index] = replace(
                level, attachments=(*level.attachments[1:], Attachment("uuu", "Solution"))
            )
        case _:
            levels[index] = replace(level, **{name: typed})
    return replace(document, levels=tuple(levels))


@sample_sizes(100, 2000)
def test_any_edits_read_back_and_spare_the_other_levels(opened, count):
    def kept(document, is_slc):
        entries = [in_lurd(entry, []) for entry in pack_of(document).entries]
        return [level_parts(entry, is_slc, str(entry.number)) for entry in entries]

    for seed in range(count):
        random = Random(seed)
        dialect = random.choice(list(DIALECTS))
        file, start = opened(text := DIALECTS[dialect].replace("\n", random.choice(["\n", "\r\n"])))
        stored_levels, document = Original(file.path).levels, start
        for _ in range(random.randint(1, 4)):
            document = randomly_edited(document, random)
        backup = file.write(document)[1]
        assert kept(PackFile(file.path).read(), dialect == "slc") == kept(document, dialect == "slc"), seed
        for level, stored in zip(start.levels, stored_levels, strict=True):
            assert backup or document.find(level.key) != level or stored.text.rstrip() in text_of(file), seed
        file.write(start)
        assert text_of(file) == text, seed


@pytest.mark.corpus
def test_every_real_file_keeps_its_bytes_and_one_cell_changes_one_line(tmp_path):
    def lines(path):
        with path.open("rb") as stream:
            return read_bytes(stream).splitlines(keepends=True)

    rows = [row for row in indexed_files() if row["boards"] != "0"]
    for source in (CORPUS / row["file"] for row in rows):
        file = PackFile(Path(shutil.copyfile(source, tmp_path / source.name)))
        document = file.read()
        assert (file.write(document), file.path.read_bytes()) == (([], None), source.read_bytes()), source

        with_floor = [index for index, level in enumerate(document.levels) if "-" in "".join(level.rows)]
        for index in {*with_floor[:1], *with_floor[len(with_floor) // 2 :][:1], *with_floor[-1:]}:
            board = "|".join(document.levels[index].rows).replace("-", ".", 1)
            assert file.write(with_level(document, index, rows=tuple(board.split("|")))) == ([], None), source
            assert sum(old != new for old, new in zip(lines(source), lines(file.path), strict=True)) == 1, (
                source
            )
