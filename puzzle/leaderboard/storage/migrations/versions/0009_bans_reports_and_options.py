"""Adds bans, former names and titles, reports, and the options that a backup is served with."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("players", sa.Column("ban_reason", sa.Text))
    op.create_index("ix_players_ban_reason", "players", ["ban_reason"])
    op.add_column("levels", sa.Column("community_number", sa.Integer))
    op.create_index("ix_levels_community_number", "levels", ["community_number"])
    op.add_column("packs", sa.Column("is_banned", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("packs", sa.Column("replaced_title", sa.Text))
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "former_names",
        sa.Column("player_id", sa.Integer, player, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("name_key", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("pack", sa.Text, sa.ForeignKey("packs.name"), nullable=False),
        sa.Column("level_id", sa.Text, sa.ForeignKey("levels.id")),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("reported_at", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "serve_options",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
        sa.Column("is_from_backup", sa.Boolean, nullable=False),
    )
