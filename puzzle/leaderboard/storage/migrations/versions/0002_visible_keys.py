"""Gives a second key to each name whose first still holds an invisible character."""

import sqlalchemy as sa
from alembic import op

from puzzle.protocol.names import name_key

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("players", sa.Column("visible_key", sa.Text))
    op.create_index("ix_players_visible_key", "players", ["visible_key"])
    connection = op.get_bind()
    for player in connection.execute(sa.text("SELECT id, name, name_key FROM players")).all():
        if (key := name_key(player.name)) != player.name_key:
            connection.execute(
                sa.text("UPDATE players SET visible_key = :key WHERE id = :id"), {"key": key, "id": player.id}
            )
