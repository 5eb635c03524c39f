"""One pack of three levels, written in each of the ways that people write them."""

BOARDS = ["#####\n#@$.#\n#####", "######\n#@ $.#\n######", " #####\n##@$.#\n#    #\n######"]


def _each(pattern, header="", spell=str):
    return header + "".join(pattern.format(n=n, board=spell(board)) for n, board in enumerate(BOARDS, 1))


def _slc_rows(board):
    return "".join(f"      <L>{row}</L>\n" for row in board.split("\n"))


_PLAIN = _each("T{n}\n\n{board}\n\n")
DIALECTS = {
    "bare": _each("{board}\n\n"),
    "numbered": _each("; {n}\n\n{board}\n\n", "; Pack\n\n; Copyright: Us\n;\n"),
    "tight": _each("; {n}\n{board}\n").rstrip(),
    "title below": _each("{board}\n; T{n}\n; Copyright: Us\n\n"),
    "keys above": _each("Title: T{n}\nAuthor: Me\n{board}\n\n", "Collection: Pack\n\n"),
    "titled paragraph": _each("T{n}\nAuthor: Me\n\n{board}\n\n"),
    "commented": _each(
        ":: about {n}\n{board}\nID: {n}\nTitle: T{n}\nComment: hi\nmore\nComment-End:\n\n"
        "Solution\nrRR\nSolver: me\n\n[]L\n\n",
        ":: top\nTitle: Pack\nAuthor: Us\n\nSome words about all of it.\n\n",
        lambda board: board.replace("\n#    #", "\n#----#").replace("@ ", "@-").replace(" ", "_"),
    ),
    "hanging moves": _each("{board}\nSolution: RR\nTitle: T{n}\n\n"),
    "run-length": _each(
        "T{n}\n{board}\n\n",
        spell=lambda board: board.replace("#" * 6, "6#").replace(" ", "-").replace("\n", "|"),
    ),
    "letters": _each("T{n}\n\n{board}\n\n", spell=lambda board: board.replace("@", "p").replace("$", "b")),
    "indented": _each("T{n}\n\n    {board}\n\n", spell=lambda board: board.replace("\n", "\n    ")),
    "mailed": "".join(f"> {line}\n" for line in _PLAIN.split("\n")),
    "double-spaced": _PLAIN.replace("\n", "\n\n"),
    "fenced": _each("T{n}\n```\n{board}\n```\n\n"),
    "ruled": _each("{board}\n-----\n"),
    "DOS": _PLAIN + "\x1a",
    "slc": _each(
        "    <!-- <Level> {n} -->\n    <Level Id='T{n}' Stars=\"{n}\">\n{board}    </Level>\n",
        '<?xml version="1.0"?>\n<!DOCTYPE SokobanLevels SYSTEM "SokobanLev.dtd">\n<SokobanLevels>\n'
        "  <Title>Pack</Title>\n  <Description/>\n  <Email>us@example.org</Email>\n  <Year>1999</Year>\n"
        '  <LevelCollection Copyright="Us">\n',
        _slc_rows,
    )
    + "  </LevelCollection>\n</SokobanLevels>\n",
}
