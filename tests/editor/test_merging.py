from dataclasses import replace

import pytest

from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.editor.merging import merge, with_keys_of


def pack(words, **properties):
    """Each word is a level's title, and its first letter the key. So "a2" is an edit of "a"."""
    return PackDraft(**properties, levels=tuple(LevelDraft(word, key=word[0]) for word in words.split()))


@pytest.mark.parametrize(
    ("mine", "theirs", "merged", "remark"),
    [
        ("a b c", "c a2 d", "c a2 d", ""),
        ("a1 b c", "a b c2", "a1 b c2", ""),
        ("a1 b c", "a1 b c", "a1 b c", ""),
        ("x a b c", "a b y c", "x a b y c", ""),
        ("b c", "a b", "b", ""),
        ("c a b", "a y b2 c", "c a y b2", ""),
        ("a x b c", "b c a", "b c a x", ""),
        ("a b1 c", "b2 c", "b1 b2 c", "Level 1 (b1) was changed both here and in the file. Both are kept"),
        ("a c", "a b2 c", "a b2 c", "Level 2 (b2) was removed here but changed in the file"),
        ("a b1 c", "a c", "a b1 c", "Level 2 (b1) was removed in the file but changed here"),
        ("b a c", "a c b", "b a c", "Levels were moved both here and in the file"),
        ("a", "b c", "a", "The file has lost every level that you kept"),
    ],
)
def test_the_changes_of_both_sides_are_taken(mine, theirs, merged, remark):
    document, _, remarks = merge(pack("a b c"), pack(mine), pack(theirs))
    assert document == pack(merged)
    assert [each[: len(remark)] for each in remarks] == ([remark] if remark else [])


def test_my_levels_stay_the_same_objects_and_theirs_gets_a_key_of_its_own():
    mine = pack("a b1")
    document, theirs, _ = merge(pack("a b"), mine, pack("a b2"))
    assert [id(level) for level in document.levels[:2]] == [id(level) for level in mine.levels]
    assert document.levels[2].key == theirs.levels[1].key != "b"


def test_the_packs_properties_merge_one_by_one():
    mine, theirs = pack("a", title="Mine", notes="one"), pack("a", title="Other", author="Us", notes="two")
    document, _, remarks = merge(pack("a"), mine, theirs)
    assert document == pack("a", title="Mine", author="Us", notes="one\n\ntwo")
    assert (len(remarks), "the file had 'Other'" in remarks[0]) == (2, True)


def test_levels_are_known_by_board_then_title_then_neighbour():
    a, b, c, d = known = [LevelDraft(key, rows=("#" * size,), key=key) for size, key in enumerate("abcd", 1)]
    found = [
        replace(d, title="a", key="?"),
        replace(a, rows=("$",), key="?"),
        replace(b, title="other", rows=("@",), key="?"),
        replace(c, key="?"),
        LevelDraft(key="?"),
    ]
    assert [level.key for level in with_keys_of(known, found)] == ["d", "a", "b", "c", "?"]
