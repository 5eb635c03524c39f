"""Adds packs that are edited together."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "shared_packs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("secret_hash", sa.Text, nullable=False, unique=True),
        sa.Column("sharers_hash", sa.Text, nullable=False, unique=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("snapshot_number", sa.Integer, nullable=False),
        sa.Column("history_bytes", sa.BigInteger, nullable=False),
        sa.Column("used_at", sa.BigInteger, nullable=False),
        sa.Column("ending", sa.Text),
    )
    op.create_table(
        "shared_snapshots",
        sa.Column("pack", sa.Text, sa.ForeignKey("shared_packs.id"), primary_key=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "shared_edits",
        sa.Column("pack", sa.Text, sa.ForeignKey("shared_packs.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("bytes_before", sa.BigInteger, nullable=False),
        sa.Column("summary", sa.LargeBinary),
        sa.Column("message", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("key", "pack"),
    )
