import random

from puzzle import Direction, Game
from puzzle.engine.backward import game_at
from puzzle.engine.move import STEPS
from puzzle.history import meetings
from puzzle.history.meetings import Line, MeetingIndex
from puzzle.history.packed_moves import PUSH, encode
from puzzle.history.rejoining import KeptLines
from tests.boards import EVERY_TILE, STARTS_SOLVED, TWO_BOXES, played
from tests.engine.harness import can_enter
from tests.sampling import sample_sizes


def line_of(letters):
    game = played(TWO_BOXES, letters)
    return Line(TWO_BOXES.player, TWO_BOXES.boxes, encode(TWO_BOXES.player, game.undo_stack))


def lines_at_the_start(index):
    return {place.line for place in index.ends(TWO_BOXES.boxes)}


def wander(level, chance):
    """A random line that may start in the middle of a game, and each of its positions."""
    game = Game(level)
    positions = [(game.player, game.boxes)]
    for _ in range(chance.randrange(40)):
        if game.step(chance.choice(list(Direction))):
            positions.append((game.player, game.boxes))
    start = chance.choice([0, chance.randrange(len(positions))])
    return Line(*positions[start], encode(level.player, game.undo_stack)[start:]), positions[start:]


def distances(level, player, boxes):
    found, queue = {player: 0}, [player]
    for x, y in queue:
        for dx, dy in STEPS:
            cell = x + dx, y + dy
            is_free = cell in level.floor and cell not in boxes
            if is_free and cell not in found and can_enter(level.tiles, boxes, cell, (dx, dy)):
                found[cell] = found[x, y] + 1
                queue.append(cell)
    return found


def stay_at(line, move):
    return line, sum(bool(code & PUSH) for code in line.codes[:move])


def kept(*lines, level=TWO_BOXES):
    kept_lines = KeptLines(level)
    kept_lines.index.keep("lines", lines)
    kept_lines.index.finish()
    return kept_lines


@sample_sizes(15, 400)
def test_the_index_finds_just_the_meetings_that_brute_force_does(count, monkeypatch):
    monkeypatch.setattr(meetings, "_PIECE", 4)
    one_way = 0
    for seed in range(count):
        chance, level = random.Random(seed), [EVERY_TILE, TWO_BOXES, STARTS_SOLVED][seed % 3]
        lines = dict(wander(level, chance) for _ in range(6))
        kept_lines = kept(*lines, level=level)
        index = kept_lines.index
        for player, boxes in set(wander(level, chance)[1] + chance.choice(list(lines.values()))):
            ahead, behind, there = {}, {}, distances(level, player, boxes)
            for line, positions in lines.items():
                for move, (cell, kept_boxes) in enumerate(positions):
                    if kept_boxes == boxes and cell in there:
                        ahead[stay_at(line, move)] = move, there[cell]
                    if kept_boxes == boxes and player in (back := distances(level, cell, boxes)):
                        behind.setdefault(stay_at(line, move), (move, back[player]))
            ends = [each for each in index.ends(boxes) if each.player in there]
            starts = index.behind(player, boxes)
            assert {stay_at(each.line, each.move): (each.move, there[each.player]) for each in ends} == ahead
            assert {stay_at(each.line, each.move): (each.move, len(each.walk)) for each in starts} == behind
            assert all(each.wins == (lines[each.line][-1][1] == level.goals) for each in ends + starts)
            one_way += ahead.keys() != behind.keys()

            rest = kept_lines.rest_from(game_at(level, player, boxes))
            left = [(line, move, walk) for (line, _), (move, walk) in ahead.items() if move < len(line.codes)]
            wins = [
                walk + len(line.codes) - move
                for line, move, walk in left
                if lines[line][-1][1] == level.goals
            ]
            if wins:
                assert (rest.wins, len(rest.codes)) == (True, min(wins))
            else:
                assert bool(rest) == any(lines[line][-1][1] != boxes for line, _, _ in left)
    assert one_way


def test_keeping_a_group_again_replaces_its_lines_and_no_others():
    first, second, third = map(line_of, ["R", "RR", "dR"])
    index = kept(first, second).index
    index.keep("others", [first])
    index.keep("lines", [third])
    index.finish()
    assert lines_at_the_start(index) == {first, third}


def test_lines_are_read_only_as_they_are_indexed():
    index, lines = MeetingIndex(TWO_BOXES), iter([line_of("R"), line_of("dR")])
    index.keep("lines", lines)
    while not lines_at_the_start(index):
        assert index.work()
    assert list(lines) == [line_of("dR")]


def test_a_damaged_line_that_leaves_the_board_meets_nothing_out_there():
    kept_lines = kept(Line(TWO_BOXES.player, TWO_BOXES.boxes, bytes([0] * 600 + [255, 4, 7])))
    assert kept_lines.index.ends(TWO_BOXES.boxes)
    assert not kept_lines.rest_from(Game(TWO_BOXES))
