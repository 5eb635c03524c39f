from contextlib import suppress
from functools import partial, reduce

from hypothesis import strategies as st

from puzzle import PuzzleError, verify
from puzzle.editor import commands, painting
from puzzle.editor.conversion import document_of
from puzzle.editor.document import LevelDraft, properties_of
from puzzle.editor.painting import Brush
from puzzle.editor.undo import Command, EditHistory
from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, TWO_BOXES


def history_of(text):
    return EditHistory(document_of(parse_pack(str(text).encode())))


def board(history, index=0):
    return "|".join(history.document.levels[index].rows)


cells = st.tuples(st.integers(-2, 12), st.integers(-2, 9))
words = st.text("ab #$\xe9\n", max_size=8)
edits = st.one_of(
    st.tuples(st.just(commands.paint), st.sampled_from(Brush), st.lists(cells, min_size=1, max_size=6)),
    st.tuples(st.just(commands.place), st.just(("#@", " $")), cells),
    st.tuples(st.just(commands.clear), st.lists(cells, min_size=2, max_size=2).map(painting.bounds_of)),
    st.tuples(st.just(commands.resize), st.tuples(*[st.integers(-4, 2)] * 4)),
    st.tuples(st.just(commands.set_property), st.sampled_from(properties_of(LevelDraft)), words),
    st.tuples(st.just(commands.add_level), st.just(LevelDraft())),
    st.tuples(st.just(commands.move_level), st.integers(0, 3)),
    st.tuples(st.just(commands.attach), st.just(verify(CORRIDOR, "RR"))),
    st.tuples(st.just(commands.detach), st.just(0)),
    *(st.just((each,)) for each in (commands.crop, commands.wall_in, commands.rotate, commands.mirror)),
    st.just((commands.remove_level,)),
)
scopes = st.lists(st.lists(st.tuples(st.integers(0, 5), edits), min_size=1, max_size=3), max_size=6)


def changed(document, step):
    index, (command, *arguments) = step
    return command(index % len(document.levels), *arguments).change(document)


def edited(scopes):
    history = history_of(f"{CORRIDOR}\n\nRR\n\n{TWO_BOXES}")
    for scope in scopes:
        with suppress(PuzzleError):
            history.execute(Command("several", partial(reduce, changed, scope)))
    return history
