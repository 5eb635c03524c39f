from puzzle.engine.wording import duration


def test_a_wait_is_in_minutes_once_it_passes_one():
    assert list(map(duration, (1, 60, 61, 3600))) == ["1 second", "60 seconds", "2 minutes", "60 minutes"]
