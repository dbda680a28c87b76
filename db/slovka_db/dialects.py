"""What SQLite and PostgreSQL do differently: the clock, long lists and bulk inserts."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _Now(FunctionElement[float]):
    type = sa.Double()
    inherit_cache = True


@compiles(_Now)
def _spell_now(_: _Now, compiler: SQLCompiler, **__: Any) -> str:
    if compiler.dialect.name == "sqlite":
        return "((julianday('now') - 2440587.5) * 86400.0)"
    return "CAST(extract(epoch FROM clock_timestamp()) AS float8)"


# Unix time by the database's clock, the only one that all machines share.
NOW = _Now()


def is_among(
    connection: sa.Connection, column: sa.Column[int], values: Collection[int]
) -> sa.ColumnElement[bool]:
    """`IN`, but PostgreSQL gets one array: psycopg is slow with hundreds of parameters."""
    if connection.dialect.name == "sqlite":
        return column.in_(values)
    return column == sa.any_(sa.literal(list(values), sa.ARRAY(column.type)))


def insert_many(
    connection: sa.Connection, table: sa.Table, rows: Sequence[tuple[object, ...]]
) -> None:
    """Rows give the table's leading columns, in order. Several times as fast as `insert()`."""
    if not rows:
        return
    columns = table.columns.keys()[: len(rows[0])]
    target = f"""{table.name} ("{'", "'.join(columns)}")"""
    if connection.dialect.name == "sqlite":
        marks = ", ".join("?" * len(columns))
        connection.exec_driver_sql(f"INSERT INTO {target} VALUES ({marks})", list(rows))
        return
    with connection.connection.cursor().copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
