"""The rows of a query as a data set."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from wekalike import limits
from wekalike._imports import require
from wekalike.core import Kind, Loader, option
from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.errors import DataError, OptionError, warn
from wekalike.io.databases.connecting import ID_COLUMN, Connecting
from wekalike.io.source import shown
from wekalike.javacompat.dates import ISO_PATTERN
from wekalike.monitor import report_progress

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def read_database(
    url: str, query: str, *, user: str | None = None, password: str | None = None
) -> Instances:
    """The rows of an SQL query, with the last column as the class. Needs `wekalike[database]`.

    `url` is `jdbc:sqlite:FILE`, `jdbc:postgresql://HOST/DATABASE` or `jdbc:mysql://HOST/DATABASE`.
    The database is opened for reading only.
    """
    loader = DatabaseLoader(url=url, query=query, user=user, password=password)
    return loader.rows().with_class("last")


class DatabaseLoader(
    Connecting,
    Loader,
    name="weka.core.converters.DatabaseLoader",
    kind=Kind("loader", "wekalike.runs.databases:QueryRun"),
):
    """Reads the rows of a query from SQLite, PostgreSQL or MySQL. Text becomes nominal."""

    query: str = option("-Q", "The query.", default="Select * From Results0")
    keys: str | None = option("-P", "Accepted as in Weka; no key is needed.", default=None)
    incremental: bool = option(
        "-I", "Read text as strings, and name the relation after the table.", default=False
    )
    sparse_data: bool = option("-S", "Accepted as in Weka; no effect.", default=False)

    def load(self, path: Path) -> Instances:
        return self.replace(url=f"jdbc:sqlite:{path}").rows()

    def rows(self) -> Instances:
        """Run the query."""
        with self.connected(writing=False) as connection:
            declared = _declared_types(connection, self.query)
            names, columns = _fetched(connection, self.query)
        made = [
            _column(name, _as_declared(values, declared.get(j, "")))
            for j, (name, values) in enumerate(zip(names, columns, strict=True))
            if name.lower() != ID_COLUMN or len(names) == 1
        ]
        attributes, cells = zip(*made, strict=True)
        relation = "QueryResult"
        if self.incremental:
            table = re.search(r"(?i)\bfrom\s+(\w+)", self.query)
            relation = table[1] if table else relation
            attributes = tuple(replace(a, type="string") if a.is_nominal else a for a in attributes)
        return Instances(Header(relation, attributes), np.array(cells).T)


def _fetched(connection: Any, query: str) -> tuple[list[str], list[list[Any]]]:
    result = connection.exec_driver_sql(query, execution_options={"no_parameters": True})
    if not result.returns_rows:
        raise OptionError("The query gives no table. Write one such as: SELECT * FROM name")
    names = list(result.keys())
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise DataError(f"The query has two columns named {shown(twice)}. Rename one with AS.")
    columns: list[list[Any]] = [[] for _ in names]
    for rows in result.partitions(10_000):
        for column, values in zip(columns, zip(*rows, strict=True), strict=True):
            column += values
        limits.CELLS.check(len(names) * len(columns[0]), "The result of this query")
        report_progress(f"Read {len(columns[0]):,} rows")
    return names, columns


def _declared_types(connection: Any, query: str) -> dict[int, str]:
    """SQLite gives dates as text and truth as 0 or 1, but a view knows what was declared."""
    if connection.dialect.name == "sqlite":
        # The query itself will report any fault.
        with suppress(require("sqlalchemy", "database").exc.SQLAlchemyError):
            connection.exec_driver_sql(f"CREATE TEMP VIEW wekalike_query AS {query}")
            listed = connection.exec_driver_sql("PRAGMA temp.table_info(wekalike_query)")
            return {row[0]: row[2].upper() for row in listed}
    return {}


def _as_declared(values: list[Any], declared: str) -> list[Any]:
    if declared.startswith("BOOL") and {*values} <= {0, 1, None}:
        return [None if value is None else bool(value) for value in values]
    if declared.startswith(("DATE", "TIMESTAMP")):
        with suppress(TypeError, ValueError):
            return [None if value is None else datetime.fromisoformat(value) for value in values]
    return values


def _column(name: str, values: Sequence[Any]) -> tuple[Attribute, Floats]:
    kinds = set(map(type, values)) - {type(None)}
    numbers = kinds & {int, float, Decimal}
    if kinds == numbers:
        return Attribute(name), np.array(values, dtype=float)
    if kinds == {bool}:
        return Attribute.nominal(name, ("false", "true")), np.array(values, dtype=float)
    if kinds <= {date, datetime, time, timedelta}:
        cells = [None if value is None else _milliseconds(value) for value in values]
        return Attribute(name, "date", date_format=ISO_PATTERN), np.array(cells, dtype=float)
    if kinds & {bytes, memoryview}:
        raise DataError(f"The column {shown(name)} holds bytes. Leave it out of the query.")
    if numbers:
        text = next(str(v) for v in values if v is not None and type(v) not in numbers)
        warn(f"The column {shown(name)} has {shown(text)} among its numbers, so it is nominal.")
    labels: dict[str, int] = {}
    codes = [None if v is None else labels.setdefault(str(v), len(labels)) for v in values]
    return Attribute.nominal(name, labels), np.array(codes, dtype=float)


def _milliseconds(value: date | time | timedelta) -> int:
    """A time of day falls on the first day of 1970, and a time with no zone is UTC."""
    if not isinstance(value, datetime | timedelta):
        day, clock = (value, time()) if isinstance(value, date) else (_EPOCH.date(), value)
        value = datetime.combine(day, clock)
    if isinstance(value, datetime):
        value = value.replace(tzinfo=value.tzinfo or UTC) - _EPOCH
    return value // timedelta(milliseconds=1)
