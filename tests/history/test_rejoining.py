import random

from puzzle import Direction, Level, verify
from puzzle.engine.solution_string import format_lurd
from puzzle.history.history import History
from puzzle.history.meetings import Line
from puzzle.history.packed_moves import encode
from puzzle.history.rejoining import KeptLines
from tests.boards import STARTS_SOLVED, TWO_BOXES, played
from tests.history.harness import play, shelved
from tests.sampling import sample_sizes

SOLVED = [
    (TWO_BOXES, "RRlldRR"),
    (Level.from_text("7#|#-----#|#@$>-.#|#-v-<-#|#-----#|7#"), "RRR"),
    (Level.from_text("7#|#--=--#|#@$!~.#|#-^---#|7#"), "RRR"),
]


def keeping(*lines, level=TWO_BOXES, is_assisted=False):
    history = History(level)
    history.kept_lines = KeptLines(level)
    packed = [encode(level.player, played(level, letters).undo_stack) for letters in lines]
    history.kept_lines.index.keep(
        "given", [Line(level.player, level.boxes, each, is_assisted) for each in packed]
    )
    history.kept_lines.index.finish()
    return history


def made(history):
    return format_lurd(history.game.level.player, history.game.undo_stack)


def after_end(history):
    history.redo_all()
    return made(history)


def test_redo_fills_in_the_walk_as_one_scope_and_puts_the_rest_on_the_redo_stack():
    history = play(keeping("RRlldRR"), "RRu")
    history.redo()
    assert (made(history), len(history.game.redo_stack)) == ("RRudlld", 2)
    history.undo()
    assert made(history) == "RRu"


def test_redo_by_push_and_end_rejoin_too():
    history = play(keeping("RRlldRR"), "RRu")
    history.redo_push()
    assert made(history) == "RRudlldR"
    assert after_end(play(keeping("RRlldRR"), "RRu")) == "RRudlldRR"


def test_a_held_key_stops_at_the_end_of_the_line():
    history = play(keeping("RRlldRR"), "RR")
    history.redo(is_held=True)
    history.redo_push(is_held=True)
    assert history.can_redo
    assert (made(history), len(history.packed_moves)) == ("RR", 2)


def test_what_there_is_to_redo_comes_first():
    history = play(keeping("RRlldRR"), "RRu<")
    assert not history.can_rejoin
    assert after_end(history) == "RRu"


def test_following_a_line_from_its_own_way_makes_no_variant_of_it():
    level = Level.from_text("7#|#-----#|#@$-.-#|#-----#|#-$-.-#|7#")
    for line in "RRllddRR", "RRldldRR", "RRdlldRR":
        assert after_end(keeping(line, level=level)) == line
        assert after_end(play(keeping(line, level=level), line[:3])) == line


def test_the_win_in_fewest_moves_is_preferred_and_otherwise_the_latest_line():
    assert after_end(play(keeping("RRRu", "RldRRluR", "RRlldRR"), "R")) == "RRlldRR"
    history = play(keeping(), "dR<<R<u")
    assert shelved(history) == ["dR", "R"]
    assert after_end(history) == "udR"


def test_a_line_with_no_push_left_is_not_offered():
    assert not play(keeping("RRull"), "RR").can_redo


def test_an_unfinished_line_that_only_comes_back_here_is_not_offered():
    assert not keeping("RurrdL").can_redo


def test_nothing_is_offered_after_a_win():
    assert keeping("RurrdL", level=STARTS_SOLVED).can_redo
    assert not play(keeping("RurrdL", level=STARTS_SOLVED), "RurrdL").can_redo


def test_a_line_behind_spikes_is_not_met():
    level = Level.from_text("8#|#-<@$-.#|8#")
    assert keeping("RR", level=level).can_redo
    assert not play(keeping("RR", level=level), "ll").can_redo


def test_an_assisted_line_makes_this_one_assisted_and_the_own_line_is_kept():
    history = play(keeping("RRlldRR", is_assisted=True), "RRu")
    history.redo()
    assert history.is_assisted
    assert shelved(history) == ["RRu"]
    assert not history.branches.by_id[1].is_assisted


def test_an_own_line_does_not_clear_the_mark():
    history = play(keeping("RRlldRR"), "RRu")
    history.mark_assisted()
    history.redo_all()
    assert history.game.solved
    assert history.is_assisted


def test_of_two_equal_wins_the_unassisted_is_followed():
    history = keeping("RRlldRR")
    history.branches.add(encode(TWO_BOXES.player, played(TWO_BOXES, "RRlldRR").undo_stack), is_assisted=True)
    history.redo_all()
    assert history.game.solved
    assert not history.is_assisted


def test_a_deleted_branch_is_no_longer_followed():
    history = play(keeping(), "RR<<u")
    history.kept_lines.finish(history.branches)
    assert history.can_redo
    history.delete_branch(1)
    assert after_end(history) == "u"


def test_a_line_may_start_in_the_middle_and_walk_on_after_its_win():
    history, middle = play(keeping(), "RR"), played(TWO_BOXES, "RRll")
    codes = encode(middle.player, [(1, 2, 0, 1), (2, 3, 1, 0), (3, 3, 1, 0), (3, 3, 0, -1)])
    history.kept_lines.index.keep("given", [Line(middle.player, middle.boxes, codes)])
    history.kept_lines.index.finish()
    assert len(history.rest.codes) == 5
    assert after_end(history) == "RRlldRR"


def test_a_meeting_that_the_hash_only_imagines_is_refused_by_redo(monkeypatch):
    monkeypatch.setattr(random, "getrandbits", lambda bits: 0)
    history = play(keeping("RRlldRR"), "dRRR")
    history.redo_all()
    assert not history.game.solved
    assert played(TWO_BOXES, made(history)).boxes == history.game.boxes


@sample_sizes(30, 600)
def test_every_join_goes_through_redo_and_comes_to_what_was_offered(count):
    wins = 0
    for seed in range(count):
        chance, (level, solution) = random.Random(seed), SOLVED[seed % len(SOLVED)]
        history = keeping(*[solution] * (seed % 2), level=level)
        for _ in range(12):
            history.seek(chance.randrange(history.game.moves + 1))
            for _ in range(chance.randrange(1, 9)):
                history.step(chance.choice(list(Direction)))
            history.kept_lines.finish(history.branches)
            if history.can_rejoin:
                rest, before = history.rest, bytes(history.packed_moves)
                history.redo_all()
                assert (history.packed_moves, history.game.solved) == (before + rest.codes, rest.wins)
                assert played(level, made(history)).boxes == history.game.boxes
                if rest.wins:
                    wins += 1
                    assert verify(level, history.game.solution()).moves == len(before + rest.codes)
    assert wins


@sample_sizes(15, 300)
def test_what_is_offered_step_by_step_is_what_a_fresh_search_finds(count):
    offers = 0
    for seed in range(count):
        chance, (level, solution) = random.Random(seed), SOLVED[seed % len(SOLVED)]
        history = keeping(solution, level=level)
        for _ in range(30):
            history.step(chance.choice(list(Direction)))
            offered, fresh = history.rest, history.kept_lines.rest_from(history.game)
            assert (offered and len(offered.codes)) == (fresh and len(fresh.codes))
            offers += bool(offered)
    assert offers
