from puzzle.app.input.list_cursor import ListCursor


def test_scrolling_leaves_the_choice_and_a_key_brings_it_back_into_view():
    cursor = ListCursor(100, 3, columns=2, rows=5)
    cursor.scroll(20)
    assert (cursor.visible(), cursor.index) == (range(40, 50), 3)
    cursor.scroll_to(1)
    assert cursor.visible() == range(90, 100)
    cursor.key("Right")
    assert (cursor.visible(), cursor.index) == (range(4, 14), 4)
