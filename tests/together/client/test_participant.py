import random
from contextlib import suppress
from dataclasses import replace

import pytest

from puzzle import Level, PuzzleError, verify
from puzzle.editor import commands, painting
from puzzle.editor.delta import check_document
from puzzle.editor.document import LevelDraft, PackDraft, properties_of
from puzzle.editor.ledger import Ledger, Waiting
from puzzle.editor.painting import Brush
from puzzle.editor.rotation import turned
from puzzle.editor.undo import Command
from puzzle.together import limits
from puzzle.together.messages import Left, Pointer
from tests.boards import CORRIDOR, TWO_BOXES
from tests.editor.harness import board
from tests.sampling import sample_sizes
from tests.together.harness import Author, Server, settle, through_json

TITLE = properties_of(LevelDraft)[0]


@pytest.fixture
def two():
    server = Server(f"{CORRIDOR}\n\n{TWO_BOXES}")
    settle(*(authors := (Author(server, "ann"), Author(server, "bob"))))
    return authors


def wall(x, index=0):
    return commands.paint(index, Brush.WALL, [(x, 1)])


def row(author, index=0):
    return board(author.history, index).split("|")[1]


@pytest.mark.parametrize("command", [commands.add_level(0, LevelDraft()), commands.move_level(0, 1)])
def test_a_stroke_follows_its_level(two, command):
    ann, bob = two
    ann.do(command)
    bob.do(wall(3))
    settle(ann, bob)
    assert row(ann, 1) == "#@$#.-#"


@pytest.mark.parametrize("turn", [commands.rotate, commands.mirror])
@pytest.mark.parametrize("is_turned_first", [True, False])
def test_a_stroke_and_a_solution_turn_with_their_level(two, turn, is_turned_first):
    ann, bob = two
    ann.do(turn(0))
    bob.do(commands.paint(0, Brush.SPIKES_RIGHT, [(3, 1)]), commands.attach(0, verify(CORRIDOR, "RR")))
    settle(*(two if is_turned_first else two[::-1]))
    draft = ann.history.document.levels[0]
    assert verify(Level(draft.rows), draft.attachments[0].text).pushes == 2
    ann.undo()
    settle(ann, bob)
    assert (row(bob), bob.history.document.levels[0].attachments[0].text) == ("#@$>.-#", "RR")


def test_undoing_a_mirror_takes_along_what_others_have_painted_since(two):
    ann, bob = two
    ann.do(commands.mirror(0))
    settle(ann, bob)
    left = bob.history.document.levels[0].left
    bob.do(commands.paint(0, Brush.PLAYER, [(left + 1, 1)]))
    settle(bob, ann)
    ann.undo()
    settle(ann, bob)
    assert row(bob) == "#-$-.@#"


def test_a_stroke_stays_on_its_cell_and_both_ways_of_growing_count(two):
    ann, bob = two
    ann.do(commands.resize(0, (2, 0, 0, 0)))
    bob.do(wall(5), commands.resize(0, (0, 0, 0, 1)))
    settle(ann, bob)
    assert board(ann.history) == "  #######|  #@$-.##|  #######|         "


def test_a_level_keeps_the_later_of_two_players_even_after_an_undo(two):
    ann, bob = two
    ann.do(commands.paint(0, Brush.PLAYER, [(3, 1)]))
    bob.do(commands.paint(0, Brush.PLAYER, [(5, 1)]))
    settle(ann, bob)
    assert row(ann) == "#-$-.@#"
    ann.undo()
    settle(ann, bob)
    assert row(ann) == "#-$-.@#"


def test_an_edit_to_a_removed_level_shows_when_the_removal_is_undone(two):
    ann, bob = two
    ann.do(commands.remove_level(0))
    bob.do(wall(3))
    settle(ann, bob)
    assert len(bob.history.document.levels) == 1
    ann.undo()
    settle(ann, bob)
    assert row(bob) == "#@$#.-#"


@pytest.mark.parametrize("has_heard", [True, False])
def test_undo_leaves_what_another_has_changed_even_unheard(two, has_heard):
    ann, bob = two
    ann.do(commands.paint(0, Brush.WALL, [(3, 1), (5, 1)]))
    settle(ann, bob)
    bob.do(commands.paint(0, Brush.BOX, [(5, 1)]))
    settle(bob, *([ann] if has_heard else []))
    assert ann.undo()[1] == has_heard
    ann.send()
    while ann.line.up:
        ann.server.hear(ann.line)
    settle(ann, bob)
    assert row(ann) == "#@$-.$#"


def test_undoing_an_unconfirmed_edit_brings_back_what_it_overwrote(two):
    ann, bob = two
    ann.do(wall(3))
    ann.undo()
    ann.send()
    bob.do(commands.paint(0, Brush.BOX, [(3, 1)]))
    settle(bob, ann)
    assert row(ann) == "#@$$.-#"


def test_a_level_that_another_has_worked_on_outlasts_the_undo_of_its_adding(two):
    ann, bob = two
    ann.do(commands.add_level(2, LevelDraft()))
    settle(ann, bob)
    bob.do(commands.set_property(2, TITLE, "Mine"))
    settle(bob, ann)
    ann.undo()
    settle(ann, bob)
    assert ann.history.document.levels[2].title == "Mine"
    assert [(each.name, each.label) for each in ann.history.others_edits] == [("bob", "Set title")]


def test_the_later_removal_of_the_last_level_is_taken_back_and_said(two):
    ann, bob = two
    ann.do(commands.remove_level(0))
    bob.do(commands.remove_level(1), wall(3))
    settle(ann, bob)
    assert bob.participant.problems == ["Remove level is taken back: a pack needs at least one level."]


def test_an_edit_too_large_to_send_is_taken_back_and_the_next_goes(two, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BYTES", 300)
    ann, bob = two
    ann.do(commands.set_property(0, TITLE, "a" * 300), wall(3))
    settle(ann, bob)
    assert (ann.history.document.levels[0].title, row(bob)) == ("", "#@$#.-#")
    assert "Set title is taken back" in ann.participant.problems[0]


def test_an_edit_that_was_refused_is_kept(two, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BYTES", 300)
    two[0].do(commands.set_property(0, TITLE, "a" * 300))
    settle(*two)
    (kept,) = two[0].history.ledger.authorship.displaced
    assert (kept.cause, kept.delta[0].value) == ("Set title was refused", "a" * 300)


def test_cells_that_an_unsent_stroke_paints_over_are_kept(two):
    ann, bob = two
    ann.do(wall(3))
    bob.do(commands.paint(0, Brush.BOX, [(3, 1), (5, 1)]))
    settle(bob, ann)
    (kept,) = ann.history.ledger.authorship.displaced
    assert (row(ann), kept.delta[0].runs) == ("#@$#.$#", ((3, 1, "$"),))


def test_moving_a_level_sends_one_change_in_any_pack():
    ann = Author(Server("\n\n".join([str(CORRIDOR)] * 28)), "ann")
    ann.do(commands.move_level(0, 27))
    assert len(ann.history.ledger.waiting[0].proposal.delta) == 1


def test_an_author_is_gone_when_they_leave_or_fall_silent(two):
    participant = two[0].participant
    participant.take([*(Pointer(None, None, author, "x\x1b") for author in "abc"), Left("a")])
    assert len(set(participant.colour_numbers(3).values())) == 3
    list(participant.to_send(15, None, None))
    participant.take([Pointer(None, None, "b", "x\x1b")])
    list(participant.to_send(15, None, None))
    assert [(each.author, each.name) for each in participant.others.values()] == [("b", "x\ufffd")]


def random_command(rng, document):
    index = rng.randrange(len(document.levels))
    cells = [(rng.randint(-1, 5), rng.randint(-1, 2)) for _ in range(3)]
    return rng.choice(
        [
            *(commands.paint(index, brush, cells) for brush in Brush),
            commands.place(index, ("#@", " $"), cells[0], rng.choice([None, painting.bounds_of(cells)])),
            commands.resize(index, tuple(rng.choice([-2, 0, 0, 1]) for _ in range(4))),
            commands.set_property(index, rng.choice(properties_of(LevelDraft)), rng.choice(["", "a", "b"])),
            commands.set_property(None, properties_of(PackDraft)[0], rng.choice("abc")),
            commands.add_level(index, LevelDraft()),
            commands.move_level(index, rng.randrange(4)),
            commands.attach(index, verify(CORRIDOR, "RR")),
            commands.detach(index, 0),
            Command("Reverse", lambda each: replace(each, levels=each.levels[::-1])),
            *(
                each(index)
                for each in (commands.remove_level, commands.crop, commands.rotate, commands.mirror)
            ),
        ]
    )


def facts(document):
    """Every cell and property, read from the document and not from any delta."""
    found = {(None, "title"): document.title}
    for shown in map(document.find, [*document.indexes, *document.removed]):
        draft = turned(shown, 0)
        found |= {(draft.key, "turn"): shown.turn}
        found |= {(draft.key, each.name): getattr(draft, each.name) for each in properties_of(LevelDraft)}
        cells = painting.cells_in(painting.bounds(draft))
        found |= {(draft.key, cell): draft.symbol(*cell) for cell in cells if draft.symbol(*cell) != " "}
    return found


def crash(author):
    ledger = author.history.ledger
    author.history.ledger = Ledger(through_json(ledger.confirmed, PackDraft), ledger.visit)
    author.history.ledger.is_shared = True
    author.history.ledger.resume(through_json(ledger.waiting, list[Waiting]))
    author.history.edits, author.history.position = [], 0
    author.connect()


@sample_sizes(10, 200)
def test_three_authors_on_a_bad_network_agree_and_no_undo_takes_back_anothers_work(count):
    undone = 0
    for seed in range(count):
        rng, server, owners = random.Random(seed), Server(f"{CORRIDOR}\n\n{TWO_BOXES}"), {}

        def watch(name, proposal, before, after, owners=owners, seed=seed):
            nonlocal undone
            check_document(after)
            assert all(sum(map("".join(each.rows).count, "@+")) <= 1 for each in after.levels), seed
            old, new = facts(before), facts(after)
            changed = {part for part in old.keys() | new.keys() if old.get(part) != new.get(part)}
            if proposal.seen is not None:
                undone += len(changed)
                assert all(name in owners.get(part, ()) for part in changed), seed
            if proposal.label == "Undo: Add level":
                hidden = before.indexes.keys() - after.indexes.keys()
                assert all(name in who for (level, _), who in owners.items() if level in hidden), seed
            for part in changed:
                # The floor that a player leaves is still the work of whoever put the player there.
                has_player_left = (old.get(part), new.get(part)) in (("@", "-"), ("+", "."))
                owners[part] = {name, *(owners.get(part, ()) if has_player_left else ())}

        server.watch = watch
        authors = [Author(server, name) for name in ("ann", "bob", "cy")]
        lines = [author.line for author in authors]
        for _ in range(250):
            author, chance = rng.choice(authors), rng.random()
            if chance < 0.2:
                with suppress(PuzzleError):
                    author.do(random_command(rng, author.history.document))
            elif chance < 0.35:
                rng.choice([author.undo, author.undo, author.redo])()
            elif chance < 0.55:
                author.line.down += author.line.down[-1:] if rng.random() < 0.2 else []
                author.hear(rng.randint(1, 6))
            elif chance < 0.98:
                author.send()
                if waiting := [line for line in lines if line.up]:
                    server.hear(rng.choice(waiting), again=rng.random() < 0.1)
            else:
                rng.choice([Author.connect, Author.connect, crash])(author)
                lines.append(author.line)
        settle(*authors)
    assert undone > 10 * count
