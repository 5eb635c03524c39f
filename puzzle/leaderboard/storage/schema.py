"""The tables, as the migrations leave them.

`solutions` is the truth, and an id there gives the order of arrival. `bests`, `best_counts`, both kinds of
standings and the `solvers` counts are derived from it, so a page of a ranking is one walk along an index.

A `since` orders publications, from the oldest. The rows of `community` in `pack_levels` are derived too:
each is a copy of its level's oldest publication that is still shown.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("token_hash", Text, nullable=False, unique=True),
    # Today's key, for a name whose `name_key` from version 0.1.0 differs. Look-alikes of that time share it.
    Column("visible_key", Text, index=True),
    Column("ban_reason", Text, index=True),  # set while the name is banned. Its solutions stay, unranked
    sqlite_autoincrement=True,
)
former_names = Table(
    "former_names",
    metadata,
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("name_key", Text, nullable=False, index=True),
)
levels = Table(
    "levels",
    metadata,
    Column("id", Text, primary_key=True),
    Column("board", Text, nullable=False),
    Column("is_removed", Boolean, nullable=False, default=False, index=True),
    Column("solvers", Integer, nullable=False, default=0),
    Column("starts", BigInteger, nullable=False, server_default="0"),
    Column("owner_id", Integer),  # who brought the board here by publishing it. No id is ever given again
    Column("successor_id", Text, index=True),  # the latest board that its owner has edited it into
    Column("original_id", Text),  # the first board that it was edited from
    Column("community_number", Integer, index=True),  # kept for it since it left `community`
    # The rest is set if the level has been published alone.
    Column("publisher_id", ForeignKey("players.id", ondelete="SET NULL")),
    Column("title", Text),
    Column("par", Integer),
    Column("since", Integer, index=True),
    Column("search_text", Text),
)
packs = Table(
    "packs",
    metadata,
    Column("name", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("solvers", Integer, nullable=False, default=0),
    Column("description", Text, nullable=False, default=""),
    Column("replaced_title", Text),  # its file's title, if the operator has given it another
    # The rest is for published packs.
    Column("publisher_id", ForeignKey("players.id")),
    Column("key", Text),  # the publisher's own name for it
    Column("is_key_folded", Boolean, nullable=False, default=False),  # as version 0.2.0 stored it
    Column("source", Text),  # which of the publisher's files it came from. It is never served
    Column("since", Integer, index=True),
    Column("search_text", Text),  # folded here, since the two databases fold case differently
    Column("is_withdrawn", Boolean, nullable=False, default=False),
    Column("is_removed", Boolean, nullable=False, default=False),
    Column("is_banned", Boolean, nullable=False, server_default=false()),  # while its publisher is
    Index("ix_packs_key", "publisher_id", "key", unique=True),
)
pack_levels = Table(
    "pack_levels",
    metadata,
    Column("pack", ForeignKey("packs.name"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("level_id", ForeignKey("levels.id"), nullable=False, index=True),
    Column("title", Text, nullable=False),
    Column("author", Text, nullable=False, default=""),
    Column("tip", Text, nullable=False, default=""),
    Column("par", Integer),
    Column("publisher_id", ForeignKey("players.id")),
    Column("since", Integer, index=True),  # when the level joined this published pack
)
solutions = Table(
    "solutions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    Column("level_id", ForeignKey("levels.id"), nullable=False),
    Column("digest", Text, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("pushes", Integer, nullable=False),
    Column("submitted_at", Text, nullable=False),
    Column("solution", Text, nullable=False),
    UniqueConstraint("player_id", "level_id", "digest"),
    sqlite_autoincrement=True,
)
proofs = Table(
    "proofs",
    metadata,
    Column("level_id", ForeignKey("levels.id"), primary_key=True),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("moves", Integer, nullable=False),
    Column("pushes", Integer, nullable=False),
    Column("solution", Text, nullable=False),  # the latest that they published it with. It is never served
)
bests = Table(
    "bests",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    Column("level_id", Text, primary_key=True),
    Column("metric", Text, primary_key=True),
    Column("major", Integer, nullable=False),
    Column("minor", Integer, nullable=False),
    Column("solution_id", Integer, nullable=False),
    Index("ix_bests_ranking", "level_id", "metric", "major", "minor", "solution_id"),
)
best_counts = Table(
    "best_counts",
    metadata,
    Column("level_id", Text, primary_key=True),
    Column("metric", Text, primary_key=True),
    Column("major", Integer, primary_key=True),
    Column("players", Integer, nullable=False),  # never 0
    sqlite_with_rowid=False,
)
standings = Table(
    "standings",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    Column("pack", Text, primary_key=True),
    Column("solved", Integer, nullable=False),
    Column("moves", BigInteger, nullable=False),
    Column("reached_with", Integer, nullable=False),  # the solution that made these the totals
)
Index(
    "ix_standings_order",
    standings.c.pack,
    standings.c.solved.desc(),
    standings.c.moves,
    standings.c.reached_with,
)
contests = Table(
    "contests",
    metadata,
    Column("pack", ForeignKey("packs.name"), primary_key=True),
    Column("opens", Text, nullable=False, index=True),  # as `clock` writes times
    Column("closes", Text, nullable=False, index=True),
    Column("metric", Text, nullable=False),
    Column("season", Text, index=True),
    Column("day", Text, unique=True),  # set for a daily level
    Column("revision", BigInteger, nullable=False),  # goes up whenever its standings change
)
contest_standings = Table(
    "contest_standings",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    Column("pack", Text, primary_key=True),
    Column("solved", Integer, nullable=False),
    Column("major", BigInteger, nullable=False),
    Column("minor", BigInteger, nullable=False),
    Column("reached_at", Text, nullable=False),
    Column("reached_with", Integer, nullable=False),
)
Index(
    "ix_contest_standings_order",
    contest_standings.c.pack,
    contest_standings.c.solved.desc(),
    *contest_standings.c["major", "minor", "reached_at", "reached_with"],
)
closed = Table("closed", metadata, Column("feature", Text, primary_key=True))
reports = Table(
    "reports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("pack", ForeignKey("packs.name"), nullable=False),
    Column("level_id", ForeignKey("levels.id")),  # unless it is about the whole pack
    Column("reason", Text, nullable=False),
    Column("reported_at", Text, nullable=False),
    sqlite_autoincrement=True,
)
serve_options = Table(
    "serve_options",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),  # as JSON
    Column("is_from_backup", Boolean, nullable=False),
)
shared_packs = Table(
    "shared_packs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("secret_hash", Text, nullable=False, unique=True),
    Column("sharers_hash", Text, nullable=False, unique=True),
    Column("number", Integer, nullable=False),  # of its last edit
    Column("snapshot_number", Integer, nullable=False),
    Column("history_bytes", BigInteger, nullable=False),
    Column("used_at", BigInteger, nullable=False),  # in seconds since 1970
    Column("ending", Text),  # why its contents are deleted. The row stays a while, to say so
)
shared_snapshots = Table(
    "shared_snapshots",
    metadata,
    Column("pack", ForeignKey("shared_packs.id"), primary_key=True),
    Column("size", Integer, nullable=False),
    Column("document", LargeBinary, nullable=False),
)
shared_edits = Table(
    "shared_edits",
    metadata,
    Column("pack", ForeignKey("shared_packs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("key", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("bytes_before", BigInteger, nullable=False),  # so that a page can be bounded before it is read
    Column("summary", LargeBinary),  # a `PastEdit`, if it changed anything
    Column("message", LargeBinary, nullable=False),  # a `Numbered`, as it is sent
    UniqueConstraint("key", "pack"),
)
