"""The corpus's large levels in two halves, by author: one to study and tune on, and one only to report."""

from puzzle import read_pack
from tests.corpus import CORPUS

# The authors were dealt out, the most prolific first, each to the half that then had fewer levels. The half
# with XSokoban's author is the one to study, and Microban's joined it, since both sets have targets.
_STUDIED = "rabbit", "egevad", "sever", "david holland", "grigoriev", "garcía", "damgaard", "reinke"
_STUDIED += "sylvie", "skinner"


def large_levels(*, studied):
    """Returns the boards with 10 to 40 boxes by their names, each once, and less those of XSokoban."""
    seen = {entry.level.id for entry in read_pack(CORPUS / "plain/XSokoban_90.xsb").entries}
    boards = {}
    for path in sorted([*CORPUS.glob("slc/*.slc"), *CORPUS.glob("sok/*.sok")]):
        pack = read_pack(path)
        is_studied = any(name in pack.author.lower() for name in _STUDIED)
        for number, entry in enumerate(pack.entries, 1):
            if entry.level and entry.level.id not in seen and 10 <= len(entry.level.boxes) <= 40:
                seen.add(entry.level.id)
                if is_studied == studied:
                    boards[f"{path.stem} {number}"] = str(entry.level).splitlines()
    return boards
