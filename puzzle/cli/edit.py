"""puzzle edit"""

import os
from pathlib import Path
from typing import Annotated

import typer

from puzzle.app.application import App
from puzzle.cli.arguments import Encoding, LevelNumber, entry_at, pack_output_path, read_and_warn
from puzzle.cli.play import open_window
from puzzle.editor.conversion import document_of
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.library.packs import find_pack


def edit(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE", help="It need not exist yet. A pack's name opens a copy of that pack."
        ),
    ] = None,
    level: LevelNumber = None,
    encoding: Encoding = None,
) -> None:
    """Open the level editor."""
    file, document = None, PackDraft()
    if name and not os.path.exists(name) and Path(name).suffix:
        file = PackFile(pack_output_path(Path(name), force=False))
    elif name:
        source = find_pack(name, encoding)
        pack = read_and_warn(source)
        entry_at(pack, 1 if level is None else level)
        file = PackFile(source.path, encoding=encoding) if source.is_users_file else None
        document = file.read() if file else document_of(pack)
    app = App()
    app.edit(document, file, (level or 1) - 1)
    open_window(app)
