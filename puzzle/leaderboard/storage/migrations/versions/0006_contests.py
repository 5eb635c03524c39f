"""Adds contests and their standings."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "contests",
        sa.Column("pack", sa.Text, sa.ForeignKey("packs.name"), primary_key=True),
        sa.Column("opens", sa.Text, nullable=False, index=True),
        sa.Column("closes", sa.Text, nullable=False, index=True),
        sa.Column("metric", sa.Text, nullable=False),
        sa.Column("season", sa.Text, index=True),
        sa.Column("day", sa.Text, unique=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "contest_standings",
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("pack", sa.Text, primary_key=True),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("major", sa.BigInteger, nullable=False),
        sa.Column("minor", sa.BigInteger, nullable=False),
        sa.Column("reached_at", sa.Text, nullable=False),
        sa.Column("reached_with", sa.Integer, nullable=False),
    )
    order: list[str | sa.TextClause] = [
        sa.text("solved DESC"),
        "major",
        "minor",
        "reached_at",
        "reached_with",
    ]
    op.create_index("ix_contest_standings_order", "contest_standings", ["pack", *order])
