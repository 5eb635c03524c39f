"""Adds a published pack's source, marks the keys that were folded, and lets a search find levels' titles."""

import sqlalchemy as sa
from alembic import op

from puzzle.protocol.names import search_text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("packs", sa.Column("source", sa.Text))
    op.add_column("packs", sa.Column("is_key_folded", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("levels", sa.Column("search_text", sa.Text))
    op.create_index("ix_levels_is_removed", "levels", ["is_removed"])
    op.execute('UPDATE packs SET is_key_folded = TRUE WHERE "key" IS NOT NULL')

    run = op.get_bind().execute
    for level_id, title in run(sa.text("SELECT id, title FROM levels WHERE since IS NOT NULL")).all():
        values = {"id": level_id, "text": search_text(title)}
        run(sa.text("UPDATE levels SET search_text = :text WHERE id = :id"), values)
    for name, text in run(sa.text("SELECT name, search_text FROM packs WHERE is_key_folded")).all():
        titles = run(sa.text("SELECT title FROM pack_levels WHERE pack = :name"), {"name": name}).scalars()
        values = {"name": name, "text": search_text(text, *titles)}
        run(sa.text("UPDATE packs SET search_text = :text WHERE name = :name"), values)
