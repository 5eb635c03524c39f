from pathlib import Path

from hypothesis import strategies as st

from puzzle import Pack
from puzzle.engine.wording import printable
from puzzle.formats.pack import Recording
from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, STARTS_SOLVED, TIGHT_CORNER, TWO_BOXES, TWO_BOXES_SOLVED
from tests.sampling import ANY_CHARACTER


def read(text):
    return parse_pack(text.encode())


def titles(text):
    return [entry.title for entry in read(text).entries]


SAMPLES = Path(__file__).with_name("samples")

TRAPS = [
    "#####",
    "#@$.#",
    "RR",
    "Dull",
    "; x",
    "> x",
    ":: x",
    "```",
    "Title: x",
    "Comment:",
    "Comment-End:",
    "-",
    "Solution",
    "Solution: RR",
    "Author: x",
    "3#|",
    "2,1,1,0;",
    "<L>",
    "&amp;",
    "*",
    "1",
    "",
    "Copyright: x",
    "'x'",
    "[code]",
    "Best: RR",
    "<<<<<<< x",
    "A line of prose, with a stop.",
]
one_line = st.one_of(st.sampled_from(TRAPS), st.text(ANY_CHARACTER, max_size=8)).map(
    lambda text: " ".join(printable(text).replace("\ufeff", "").split())
)
notes = st.lists(one_line.filter(bool), max_size=3).map("\n".join)


@st.composite
def packs(draw):
    pack = Pack(draw(one_line.filter(bool)), draw(one_line), draw(notes))
    for level in draw(
        st.lists(
            st.sampled_from([CORRIDOR, TWO_BOXES, PLAYER_ON_GOAL, STARTS_SOLVED, TIGHT_CORNER]),
            min_size=1,
            max_size=3,
        )
    ):
        entry = pack.add_board(list(level.rows))
        entry.title, entry.author, entry.notes = draw(one_line.filter(bool)), draw(one_line), draw(notes)
        texts = draw(
            st.lists(st.sampled_from(["RR", "ud*u", "40(ud)" * 30, TWO_BOXES_SOLVED * 3]), max_size=2)
        )
        entry.recordings = [Recording(text, "Solution", draw(notes)) for text in texts]
    return pack


def essence(pack, *fields):
    return (
        pack.title,
        pack.author,
        pack.notes,
        [[getattr(entry, name) for name in fields] for entry in pack.entries],
    )
