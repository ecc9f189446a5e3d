"""From a JDBC URL, as Weka takes it, to a connection."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from wekalike._imports import require
from wekalike.core import Scheme, option
from wekalike.errors import FileError, OptionError, warn
from wekalike.io.source import opened, shown

# The column that Weka's saver adds as a key, and its loader leaves out.
ID_COLUMN = "auto_generated_id"

_FORMS = "jdbc:sqlite:FILE, jdbc:postgresql://HOST/DATABASE or jdbc:mysql://HOST/DATABASE"
_DRIVERS = {
    "postgresql": ("postgresql", "psycopg"),
    "mysql": ("mysql", "pymysql"),
    "mariadb": ("mysql", "pymysql"),
}
# Settings of Java's drivers that have no bearing here.
_NEEDLESS = re.compile(
    "(?i)serverTimezone|useUnicode|characterEncoding|autoReconnect|allowPublicKeyRetrieval"
    "|useLegacyDatetimeCode|ApplicationName|(use)?SSL=false"
)
_PASSED_ON = {
    "postgresql": ("host", "sslmode", "sslcert", "sslkey", "sslrootcert", "options"),
    "mysql": ("unix_socket", "ssl_ca", "ssl_cert", "ssl_key"),
}


class Connecting(Scheme):
    """The options that say which database is meant."""

    url: str | None = option("-url", f"The database: {_FORMS}.", default=None)
    user: str | None = option("-user", "The user's name.", default=None)
    password: str | None = option("-password", "The user's password.", default=None)
    custom_props_file: str | None = option(
        "-custom-props", "Weka's file of settings, for its jdbcURL.", default=None, file="read"
    )

    def address(self) -> str:
        """The URL that is given, or else the one in the file of settings."""
        if self.url:
            return self.url
        if self.custom_props_file:
            with opened(self.custom_props_file) as source:
                found = re.findall(r"(?m)^[ \t]*jdbcURL[ \t]*[=:][ \t]*(.*\S)", source.first_block)
            if found:
                return re.sub(r"\\(.)", r"\1", found[-1])
        raise OptionError(f"Name the database with -url: {_FORMS}.")

    def file(self) -> str | None:
        """The database's file, if it is SQLite's."""
        found = re.fullmatch(r"(?is)jdbc:sqlite:(?:file:)?([^?]*)(\?.*)?", self.address().strip())
        if found and found[2]:
            warn(f"The settings {shown(found[2])} after the name of the database are not used.")
        return found[1] if found else None

    @contextmanager
    def connected(self, *, writing: bool) -> Iterator[Any]:
        """A connection in one transaction, which is kept only if `writing` ends without a fault."""
        sql, path = require("sqlalchemy", "database"), self.file()
        settings = self._server(sql) if path is None else _sqlite(path, writing=writing)
        try:
            with sql.create_engine(**settings, poolclass=sql.NullPool).connect() as connection:
                # Python's sqlite3 would otherwise make a table outside the transaction.
                if path is not None:
                    connection.exec_driver_sql("BEGIN")
                elif not writing:
                    connection.exec_driver_sql("SET TRANSACTION READ ONLY")
                yield connection
                if writing:
                    connection.commit()
        except sql.exc.SQLAlchemyError as error:
            # The driver's own words have neither the password nor the rows.
            cause = " ".join(str(getattr(error, "orig", None) or error).split())
            where = path or settings["url"].database or "The database"
            raise FileError(f"{where}: {cause.removesuffix('.')}.") from None

    def _server(self, sql: Any) -> dict[str, Any]:
        _, kind, rest = re.split(":|$", self.address().strip() + "::", maxsplit=2)
        try:
            (dialect, driver), parts = _DRIVERS[kind.lower()], urlsplit(rest[:-2])
            host, port = parts.hostname, parts.port
        except (KeyError, ValueError):
            raise OptionError(f"The URL of a database is {_FORMS}.") from None
        require(driver, "database")
        given = dict(parse_qsl(parts.query))
        user = given.pop("user", unquote(parts.username or ""))
        password = given.pop("password", unquote(parts.password or ""))
        url = sql.URL.create(
            f"{dialect}+{driver}",
            self.user or user or None,
            self.password or password or None,
            host or (None if "host" in given else "localhost"),
            port,
            unquote(parts.path.removeprefix("/")) or None,
            _settings(dialect, given),
        )
        return {"url": url, "connect_args": {"connect_timeout": 10}}


def _settings(dialect: str, given: dict[str, str]) -> dict[str, str]:
    """The settings after a URL's question mark, in the words of Python's driver."""
    kept = {}
    for name, value in given.items():
        if name in _PASSED_ON[dialect]:
            kept[name] = value
        elif (dialect, name, value) == ("postgresql", "ssl", "true"):
            kept.setdefault("sslmode", "verify-full")
        elif (dialect, name) == ("postgresql", "currentSchema"):
            kept["options"] = f"-csearch_path={value}"
        elif not (_NEEDLESS.fullmatch(name) or _NEEDLESS.fullmatch(f"{name}={value}")):
            known = ", ".join(("user", "password", *_PASSED_ON[dialect]))
            raise OptionError(f"The URL has the unknown setting {shown(name)}. Use: {known}.")
    return kept


def _sqlite(path: str, *, writing: bool) -> dict[str, Any]:
    import sqlite3

    if path in ("", ":memory:"):
        if writing:
            raise OptionError("A database in memory would be lost at once. Name a file.")
        return {"url": "sqlite://"}
    if not (writing or os.path.isfile(path)):
        raise FileError(f"Cannot read {path}: there is no such file.")
    uri = f"{Path(path).absolute().as_uri()}?mode={'rwc' if writing else 'ro'}"
    # For question marks SQLAlchemy rewrites the SQL, and with it a name such as %(a)s.
    connect = partial(sqlite3.connect, uri, uri=True)
    return {"url": "sqlite://", "creator": connect, "paramstyle": "named"}
