"""Several changes for the price of one exchange with PostgreSQL."""

from collections.abc import Mapping

from sqlalchemy import Connection, Delete, Insert, Update, select


class Batch:
    """Statements that run together. None may need an earlier one's changes, which PostgreSQL hides."""

    def __init__(self, *statements: Insert | Update | Delete) -> None:
        self._statements = statements
        inserts = sum(each.is_insert for each in statements)  # which `Database.storing` charges for
        self._as_one = (
            select().add_cte(*(each.cte() for each in statements)).execution_options(inserts=inserts)
        )

    def run(self, connection: Connection, values: Mapping[str, object]) -> None:
        for statement in self._statements if connection.dialect.name == "sqlite" else [self._as_one]:
            connection.execute(statement, values)
