"""Running a Core statement straight on the driver, for the writes of every move and deal.

`Connection.execute` costs several times what the database itself spends on such a write.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Dialect, UpdateBase
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler


def run(connection: Connection, statement: UpdateBase, row: dict[str, Any]) -> int:
    """Gives the number of rows changed. It takes plain values, and raises as Core does."""
    text, order = _compiled(statement, connection.dialect, tuple(row))
    return run_text(connection, text, [row[name] for name in order] if order else row)


def run_text(connection: Connection, text: str, values: list[Any] | dict[str, Any]) -> int:
    dialect, cursor = connection.dialect, connection.connection.cursor()
    try:
        cursor.execute(text, values)
    except dialect.loaded_dbapi.Error as error:
        if is_lost := dialect.is_disconnect(error, connection.connection, cursor):
            connection.invalidate()
        base = dialect.loaded_dbapi.Error
        raise DBAPIError.instance(
            text, None, error, base, connection_invalidated=is_lost
        ) from error
    return cursor.rowcount


@lru_cache(maxsize=1024)
def _compiled(
    statement: UpdateBase, dialect: Dialect, columns: tuple[str, ...]
) -> tuple[str, list[str] | None]:
    """The SQL, and the order of its values if the driver takes them by position."""
    compiled = statement.compile(dialect=dialect, column_keys=list(columns))
    assert isinstance(compiled, SQLCompiler)
    return compiled.string, compiled.positiontup
