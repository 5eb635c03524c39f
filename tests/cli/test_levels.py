from tests.boards import CORRIDOR, TWO_BOXES


def test_a_bad_level_is_listed_with_its_line_and_the_others_load(puzzle, pack):
    pack.write_text(f"{CORRIDOR}\n\n#####\n#@$ #\n#####\n\n{TWO_BOXES}")
    assert "not playable (line 5): the player's area has 1 box but 0 goals" in puzzle("levels", pack).out
    rows = puzzle("levels", pack, "--json").json
    assert [(row["id"], len(row["problems"])) for row in rows] == [
        (CORRIDOR.id, 0),
        (None, 1),
        (TWO_BOXES.id, 0),
    ]
    assert rows[0]["board"] == list(CORRIDOR.rows)
