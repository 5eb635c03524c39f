"""Packs and levels as .sok files. They are written from the catalog, which holds no solution."""

from contextlib import closing
from urllib.parse import quote

from fastapi import Response
from sqlalchemy import Connection

from puzzle.formats.pack import Entry, Pack
from puzzle.formats.text.writer import write_text_pack
from puzzle.leaderboard.storage import catalog
from puzzle.protocol import names
from puzzle.protocol.shapes import LevelDetail, PackSummary

# Anyone can make `community` longer, so one file holds only so much of it.
_MOST_COMMUNITY_LEVELS = 5_000
_MOST_COMMUNITY_BYTES = 4 * 1024 * 1024


def pack_file(connection: Connection, pack: PackSummary, offset: int) -> Response:
    written = Pack(pack.title, pack.author, pack.description)
    size = 0
    with closing(catalog.boards_of(connection, pack.name, offset)) as rows:
        for row in rows:
            count = len(written.entries)
            is_full = count >= _MOST_COMMUNITY_LEVELS or size >= _MOST_COMMUNITY_BYTES
            if is_full and pack.name == catalog.COMMUNITY:
                written.notes = f"There are more levels: add ?offset={offset + count} to this file's address."
                break
            board = row["board"].split("\n")
            written.entries.append(
                Entry(count + 1, row["title"], board, author=row["author"], tip=row["tip"])
            )
            size += len(row["board"])
    return _download(written, pack.name)


def level_file(level: LevelDetail) -> Response:
    author = level.author or level.publisher or ""
    entry = Entry(1, level.title, list(level.board), author=author, tip=level.tip)
    return _download(Pack(level.title, author, entries=[entry]), names.slug(level.title) or level.id)


def _download(pack: Pack, name: str) -> Response:
    # A served pack's name may be in any script, and a header is ASCII.
    plain = name if quote(name) == name else names.slug(name) or "levels"
    disposition = f'attachment; filename="{plain}.sok"'
    if plain != name:
        disposition += f"; filename*=UTF-8''{quote(name, safe='')}.sok"
    return Response(
        write_text_pack(pack), media_type="text/plain", headers={"Content-Disposition": disposition}
    )
