"""Adds proofs, counts of starts, and who may edit a level. Proofs that are ranked already stay so."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "proofs",
        sa.Column("level_id", sa.Text, sa.ForeignKey("levels.id"), primary_key=True),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("pushes", sa.Integer, nullable=False),
        sa.Column("solution", sa.Text, nullable=False),
    )
    op.add_column("levels", sa.Column("starts", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("levels", sa.Column("owner_id", sa.Integer))
    op.add_column("levels", sa.Column("successor_id", sa.Text))
    op.add_column("levels", sa.Column("original_id", sa.Text))
    op.create_index("ix_levels_successor_id", "levels", ["successor_id"])
    op.execute(
        """
        UPDATE levels SET owner_id = coalesce(
            (
                SELECT publisher_id FROM pack_levels
                WHERE level_id = levels.id AND since < coalesce(levels.since, since + 1)
                ORDER BY since LIMIT 1
            ),
            publisher_id
        )
        WHERE id NOT IN (SELECT level_id FROM pack_levels WHERE since IS NULL AND pack != 'community')
        """
    )
