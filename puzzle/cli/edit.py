"""puzzle edit"""

import os
from pathlib import Path
from typing import Annotated

import typer

from puzzle.app.session import Session
from puzzle.app.workbench import Workbench
from puzzle.cli.arguments import LevelNumber, entry_at, pack_output_path
from puzzle.cli.play import open_window
from puzzle.editor.conversion import document_of
from puzzle.editor.document import Document
from puzzle.editor.files import PackFile
from puzzle.library.packs import find_pack, library_packs


def edit(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE", help="It need not exist yet. A pack's name opens a copy of that pack."
        ),
    ] = None,
    level: LevelNumber = None,
) -> None:
    """Open the level editor."""
    file, document = None, Document()
    if name and not os.path.exists(name) and Path(name).suffix:
        file = PackFile(pack_output_path(Path(name), force=False))
    elif name:
        source = find_pack(name)
        pack = source.read_with_solutions()
        entry_at(pack, 1 if level is None else level)
        file = None if source in library_packs() else PackFile(source.path)
        document = file.read() if file else document_of(pack)
    bench = Workbench(Session())
    bench.edit(document, file, (level or 1) - 1)
    open_window(bench)
