import os
from dataclasses import asdict
from unittest.mock import patch

import pytest

from puzzle import PuzzleError, folders, read_pack
from puzzle.library import pack_cache
from puzzle.library.importing import add_contents, add_packs
from puzzle.library.packs import find_pack

TEXT = """Title: Caf\xe9
Author: Anonymous

One

#####
#@$.#
#####
Tip: Push.
Solution: lost

Solution
R

Two

#####
#@$ #
#####
"""


def everything(pack):
    return {**asdict(pack), "_expanded_size": None}


def without_parsing():
    return patch.object(pack_cache, "read_pack", side_effect=AssertionError("the file was parsed"))


@pytest.fixture
def source():
    return find_pack(add_contents(TEXT.encode(), "mine").name)


@pytest.mark.parametrize("encoding", [None, "cp1252"])
@pytest.mark.parametrize("text", [TEXT, "#####\n#@$.#\n#####\n"])
def test_an_imported_pack_is_not_parsed_again_and_is_what_its_file_gives(text, encoding, tmp_path):
    (path := tmp_path / "mine.sok").write_bytes(text.encode(encoding or "utf-8"))
    source = find_pack(add_packs(path, encoding=encoding)[0].name)
    parsed = read_pack(source.path)
    with without_parsing():
        assert everything(source.read()) == everything(parsed)
        assert source.summary()[:2] == (parsed.title, len(parsed.entries))
        assert not add_contents(text.encode(), "again").is_new


def test_a_change_of_the_same_size_and_date_is_seen_and_then_cached(source):
    before = source.path.stat()
    (changed := source.path.with_suffix(".new")).write_bytes(TEXT.replace("One", "Uno").encode())
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns))
    changed.replace(source.path)
    assert source.read().entries[0].title == "Uno"
    with without_parsing():
        assert source.read().entries[0].title == "Uno"


def test_another_release_reads_the_file_anew(source):
    with (
        patch.object(pack_cache, "_readers_age", lambda: 1),
        without_parsing(),
        pytest.raises(AssertionError),
    ):
        source.read()


def test_a_cache_that_is_cut_off_anywhere_or_cannot_be_written_does_no_harm(source):
    [file] = (folders.home() / "cache").iterdir()
    whole, summary, pack = file.read_bytes(), source.summary(), source.read()
    for length in range(0, len(whole), 37):
        file.write_bytes(whole[:length])
        assert (source.summary(), source.read()) == (summary, pack)
    file.unlink()
    file.mkdir()
    assert (source.summary(), source.read()) == (summary, pack)


def test_a_pack_that_is_gone_is_named(source):
    source.path.unlink()
    with pytest.raises(PuzzleError, match=r"mine\.pack: no such file"):
        source.read()
