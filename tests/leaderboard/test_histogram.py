from dataclasses import astuple

from puzzle.leaderboard.histogram import histogram


def filled(bars):
    return [astuple(bar) for bar in bars if bar.players]


def test_close_counts_get_a_bar_each_and_a_far_one_shares_the_last():
    bars = histogram([(7, 30), (9, 5), (5000, 1)], own_moves=5000)
    assert filled(bars) == [("7 moves", 30, False, 7), ("9 moves", 5, False, 9), ("26 or more", 1, True, 26)]


def test_scattered_counts_are_grouped_and_nobody_is_lost():
    bars = histogram([(moves, 1) for moves in range(100, 300)], own_moves=100)
    assert (astuple(bars[0]), sum(bar.players for bar in bars)) == (("100 to 108 moves", 9, True, 100), 200)
