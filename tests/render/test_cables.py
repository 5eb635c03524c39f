from puzzle.render.cables import cables


def test_cable_joins_the_switch_to_each_bridge_round_walls():
    laid = dict(cables(("######", "#!#=##", "#   ~#", "######")))
    assert laid.keys() == {(1, 1), (1, 2), (2, 2), (3, 2), (3, 1), (4, 2)}
    assert laid[3, 2] == {(-1, 0), (0, -1), (1, 0)}


def test_switches_with_no_bridge_have_no_cable():
    assert not cables(("#####", "#! !#", "#####"))
