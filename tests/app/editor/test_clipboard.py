from tests.app.harness import drag, tap


def test_floor_that_only_walls_enclose_is_copied_as_floor(editing):
    editing.services.clipboard.text = "####\n#@ #\n####"
    tap(editing, "N", "Ctrl+V")
    drag(editing, (2, 1))
    drag(editing, (2, 1), is_right=True)
    tap(editing, "T")
    assert editing.services.notices.shown.text.endswith(": the level is not playable: there is no box")
    tap(editing, "6")
    drag(editing, (1, 1), (2, 1))
    drag(editing, (1, 1))
    tap(editing, "Ctrl+C")
    assert (editing.services.clipboard.text, editing.screen.history.edits[-1].label) == ("@-", "Erase")
