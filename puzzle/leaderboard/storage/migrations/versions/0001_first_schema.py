"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False, unique=True),
        sa.Column("token_hash", sa.Text, nullable=False, unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "levels",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("publisher_id", sa.Integer, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("is_removed", sa.Boolean, nullable=False),
        sa.Column("solvers", sa.Integer, nullable=False),
    )
    op.create_table(
        "packs",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("solvers", sa.Integer, nullable=False),
    )
    op.create_table(
        "pack_levels",
        sa.Column("pack", sa.Text, sa.ForeignKey("packs.name"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("level_id", sa.Text, sa.ForeignKey("levels.id"), nullable=False, index=True),
        sa.Column("title", sa.Text, nullable=False),
    )
    op.create_table(
        "solutions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("level_id", sa.Text, sa.ForeignKey("levels.id"), nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("pushes", sa.Integer, nullable=False),
        sa.Column("submitted_at", sa.Text, nullable=False),
        sa.Column("solution", sa.Text, nullable=False),
        sa.UniqueConstraint("player_id", "level_id", "digest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bests",
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("level_id", sa.Text, primary_key=True),
        sa.Column("metric", sa.Text, primary_key=True),
        sa.Column("major", sa.Integer, nullable=False),
        sa.Column("minor", sa.Integer, nullable=False),
        sa.Column("solution_id", sa.Integer, nullable=False),
    )
    op.create_index("ix_bests_ranking", "bests", ["level_id", "metric", "major", "minor", "solution_id"])
    op.create_table(
        "standings",
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("pack", sa.Text, primary_key=True),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("moves", sa.BigInteger, nullable=False),
        sa.Column("reached_with", sa.Integer, nullable=False),
    )
    op.create_index(
        "ix_standings_order", "standings", ["pack", sa.text("solved DESC"), "moves", "reached_with"]
    )
    op.create_table("closed", sa.Column("feature", sa.Text, primary_key=True))
