"""Counts the players whose best on a level has each number of moves or pushes."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "best_counts",
        sa.Column("level_id", sa.Text, primary_key=True),
        sa.Column("metric", sa.Text, primary_key=True),
        sa.Column("major", sa.Integer, primary_key=True),
        sa.Column("players", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO best_counts SELECT level_id, metric, major, count(*) FROM bests "
        "GROUP BY level_id, metric, major"
    )
