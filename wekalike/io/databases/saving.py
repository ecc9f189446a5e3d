"""A data set as the rows of a table. Names are quoted and values bound, so both stay text."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from wekalike._imports import require
from wekalike.core import Kind, Saver, option
from wekalike.data import Attribute, Instances
from wekalike.errors import DataError, OptionError, warn
from wekalike.io.databases.connecting import ID_COLUMN, Connecting
from wekalike.io.savers import check_holds
from wekalike.io.source import shown
from wekalike.monitor import report_progress

# PostgreSQL silently cuts a longer name.
_LONGEST_NAME = 63


class DatabaseSaver(
    Connecting,
    Saver,
    name="weka.core.converters.DatabaseSaver",
    kind=Kind("saver", "wekalike.runs.databases:InsertRun"),
):
    """Adds rows to a table in SQLite, PostgreSQL or MySQL, which it makes if need be."""

    table_name: str | None = option("-T", "The table; else named as the relation.", default=None)
    truncate: bool = option("-truncate", "Delete the table's rows first.", default=False)
    auto_key_generation: bool = option(
        "-P", f"Number the rows in a key, {ID_COLUMN}, which the loader leaves out.", default=False
    )

    def text(self, data: Instances) -> Iterator[str]:
        raise OptionError("DatabaseSaver writes no file. From Python, call its insert(data).")

    def insert(self, data: Instances) -> None:
        """Add all the rows or, after a fault, none."""
        check_holds(data, "A database", ("numeric", "nominal", "string", "date"), missing=True)
        sql = require("sqlalchemy", "database")
        with self.connected(writing=True) as connection:
            table = self._table(sql, connection, data)
            number = 0
            if self.truncate:
                connection.execute(table.delete())
            if "id" in table.c:
                number = connection.scalar(sql.select(sql.func.max(table.c.id))) or 0
            keys, done = table.c.keys(), 0
            for block in data.blocks(1 << 16):
                report_progress("Adding rows", done, len(data))
                columns = list(map(_values, block.attributes, block.values.T.tolist()))
                if "id" in table.c:
                    columns.insert(
                        0, list(range(number + done + 1, number + done + len(block) + 1))
                    )
                if rows := [
                    dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=True)
                ]:
                    connection.execute(table.insert(), rows)
                done += len(block)

    def _table(self, sql: Any, connection: Any, data: Instances) -> Any:
        """The table, made if it is new. Its keys are `id`, `c0`, `c1`: never text from the data."""
        dialect, inspector = connection.dialect.name, sql.inspect(connection)
        name = self.table_name or _plain(data.header.relation)[:_LONGEST_NAME] or "data"
        # A query that does not quote a name gets it in lower case from PostgreSQL.
        if dialect == "postgresql" and name == _plain(name) and not inspector.has_table(name):
            name = name.lower()
        held = [c["name"] for c in inspector.get_columns(name)] if inspector.has_table(name) else []
        names = [_held_as(each, held, name) if held else each for each in data.header.names]
        for each in (name, *names):
            too_long = dialect != "sqlite" and len(each.encode()) > _LONGEST_NAME
            if too_long or not each or "\0" in each:
                raise DataError(f"The database cannot hold the name {shown(each)}. Rename it.")
        types = {"numeric": sql.Double, "date": sql.DateTime}
        columns = [
            sql.Column(each, types.get(attribute.type, sql.Text), key=f"c{j}", quote=True)
            for j, (each, attribute) in enumerate(zip(names, data.attributes, strict=True))
        ]
        if self.auto_key_generation or (ID_COLUMN in held and ID_COLUMN not in names):
            key = sql.Column(
                ID_COLUMN, sql.Integer, key="id", primary_key=True, autoincrement=False
            )
            columns.insert(0, key)
        table = sql.Table(name, sql.MetaData(), *columns, quote=True)
        if not held:
            table.create(connection)
        elif not self.truncate:
            warn(f"The table {shown(name)} exists, so the rows are added to it. See -truncate.")
        return table


def _plain(name: str) -> str:
    """A name as Weka puts it into SQL, where it needs no quotes."""
    return re.sub(r"\W", "_", name, flags=re.ASCII)


def _held_as(name: str, held: list[str], table: str) -> str:
    """The column of an existing table, which Weka may have made, for an attribute."""
    if name in held:
        return name
    for each in held:
        if each.lower() in (name.lower(), _plain(name).lower()):
            return each
    raise DataError(f"The table {shown(table)} has no column {shown(name)}. Name another with -T.")


def _values(attribute: Attribute, cells: list[float]) -> list[Any]:
    def value(cell: float) -> Any:
        if attribute.type == "date":
            return datetime(1970, 1, 1) + timedelta(milliseconds=cell)
        return cell if attribute.is_numeric else attribute.labels[int(cell)]

    try:
        return [None if cell != cell else value(cell) for cell in cells]
    except OverflowError:
        raise DataError(
            f"{shown(attribute.name)} has a date outside the years 1 to 9999."
        ) from None
