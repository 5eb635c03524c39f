"""Adds published packs, descriptions, and each listed level's author, tip and par."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    added: list[tuple[str, sa.Column[Any]]] = [
        ("levels", sa.Column("title", sa.Text)),
        ("levels", sa.Column("par", sa.Integer)),
        ("levels", sa.Column("since", sa.Integer)),
        ("packs", sa.Column("description", sa.Text, nullable=False, server_default="")),
        ("packs", sa.Column("key", sa.Text)),
        ("packs", sa.Column("since", sa.Integer)),
        ("packs", sa.Column("search_text", sa.Text)),
        ("packs", sa.Column("is_withdrawn", sa.Boolean, nullable=False, server_default=sa.false())),
        ("packs", sa.Column("is_removed", sa.Boolean, nullable=False, server_default=sa.false())),
        ("pack_levels", sa.Column("author", sa.Text, nullable=False, server_default="")),
        ("pack_levels", sa.Column("tip", sa.Text, nullable=False, server_default="")),
        ("pack_levels", sa.Column("par", sa.Integer)),
        ("pack_levels", sa.Column("since", sa.Integer)),
    ]
    for table, column in added:
        op.add_column(table, column)
    for table in ("packs", "pack_levels"):
        # Alembic would add the constraint in a second statement, which SQLite lacks.
        op.execute(f"ALTER TABLE {table} ADD COLUMN publisher_id INTEGER REFERENCES players (id)")
    op.create_index("ix_packs_key", "packs", ["publisher_id", "key"], unique=True)
    op.create_index("ix_packs_since", "packs", ["since"])
    op.create_index("ix_levels_since", "levels", ["since"])
    op.create_index("ix_pack_levels_since", "pack_levels", ["since"])

    # Every level of `community` was published alone, and its publisher's first solution was the proof.
    op.execute("""
        UPDATE levels SET
            since = 0,
            title = (SELECT min(title) FROM pack_levels WHERE pack = 'community' AND level_id = levels.id),
            par = (
                SELECT moves FROM solutions WHERE player_id = levels.publisher_id AND level_id = levels.id
                ORDER BY solutions.id LIMIT 1
            )
        WHERE id IN (SELECT level_id FROM pack_levels WHERE pack = 'community')
    """)
    op.execute("""
        UPDATE pack_levels SET
            par = (SELECT par FROM levels WHERE id = level_id),
            publisher_id = (SELECT publisher_id FROM levels WHERE id = level_id)
        WHERE pack = 'community'
    """)
