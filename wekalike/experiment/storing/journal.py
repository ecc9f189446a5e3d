"""Keeping finished jobs as they come, so that a killed experiment can be resumed.

`OUTPUT.partial` holds one result row a line, as JSON, until `OUTPUT` is written. Each row says
what it was computed from, so a change of data or options shows in the rows themselves.
"""

import json
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

from wekalike.core.locks import locked
from wekalike.errors import FileError, OptionError, warn
from wekalike.experiment.results import Results
from wekalike.experiment.running.jobs import Job
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.checksums import same_data
from wekalike.experiment.storing.columns import Row
from wekalike.experiment.storing.result_files import check_name
from wekalike.experiment.storing.tabulate import table_rows

_SYNC_SECONDS = 5
# As the first line, this says that the run is to replace any `OUTPUT` that exists, not extend it.
_AFRESH = b'"overwrite"\n'
_REMEDY = "Run the earlier command, or start afresh with another --output or with --overwrite."


class Journal:
    """The output of one run. Without a path it keeps nothing."""

    def __init__(
        self, output: str | os.PathLike[str] | None, *, resume: bool, overwrite: bool
    ) -> None:
        if resume and output is None:
            raise OptionError("--resume needs the --output of the earlier run.")
        self.output = None if output is None else Path(output)
        self.partial = Path(f"{self.output}.partial")
        if resume and overwrite and not self._began_afresh():
            raise OptionError("Give --resume to extend the results, or --overwrite, not both.")
        self.resume, self.overwrite = resume, overwrite and not resume
        self.opening = _AFRESH if self.overwrite else b""
        self.stream: BinaryIO | None = None
        self.synced = time.monotonic()

    def __enter__(self) -> Self:
        if self.output is None:
            return self
        check_name(self.output)
        if self.output.is_dir():
            raise FileError(f"Cannot write {self.output}: it is a folder. Choose another name.")
        if not (self.resume or self.overwrite):
            self._refuse_to_replace(self.output)
        try:
            self.stream = self.partial.open("a+b")
        except OSError as error:
            raise FileError(f"Cannot write {self.output}: {error.strerror}.") from None
        if not locked(self.stream):
            self.stream.close()
            raise FileError(f"Another experiment is writing {self.output}. Wait until it ends.")
        if self.overwrite:
            self.stream.truncate(0)
        return self

    def __exit__(self, *error: object) -> None:
        if self.stream and not self.stream.closed:
            empty = os.fstat(self.stream.fileno()).st_size == 0
            self.stream.close()
            if empty:
                self.partial.unlink(missing_ok=True)
            elif error[0] is not FileError:
                warn(f"The finished jobs are kept in {self.partial}. To go on, add --resume.")

    def recover(
        self, keys: Mapping[Job, Row], measures: Sequence[str]
    ) -> Iterator[tuple[Job, Row]]:
        """The rows that earlier runs finished, with all these measures. None may be a stranger."""
        jobs = {_identity(key): job for job, key in keys.items()} if self.resume else {}
        for row in self._stored() if self.resume else ():
            if row.get(columns.ERROR):
                continue
            job = jobs.get(_identity(row))
            if job is None or _change(row, keys[job]):
                fault = _stray(row, keys) if job is None else _change(row, keys[job])
                raise FileError(f"Cannot resume {self.output}: {fault}. {_REMEDY}")
            if all(name in row for name in measures):
                yield job, row | keys[job] | {columns.WRITER: row.get(columns.WRITER)}

    def keep(self, row: Row) -> None:
        if self.stream:
            self.stream.write(
                self.opening + json.dumps(row, separators=(",", ":")).encode() + b"\n"
            )
            self.opening = b""
            self.stream.flush()
            if time.monotonic() > self.synced + _SYNC_SECONDS:
                os.fsync(self.stream.fileno())
                self.synced = time.monotonic()

    def finish(self, results: Results) -> None:
        if self.output and self.stream:
            results.save(self.output, overwrite=True)
            self.stream.truncate(0)

    def _began_afresh(self) -> bool:
        with suppress(OSError), self.partial.open("rb") as stream:
            return stream.read(len(_AFRESH)) == _AFRESH
        return False

    def _refuse_to_replace(self, output: Path) -> None:
        choices = "--overwrite to start afresh, or choose another --output."
        if self.partial.exists() and self.partial.stat().st_size:
            raise FileError(
                f"{self.partial} holds an unfinished run. Add --resume to finish it, or {choices}"
            )
        if output.exists():
            raise FileError(f"{output} exists. Add --resume to extend it, or {choices}")

    def _stored(self) -> Iterator[Row]:
        assert self.output is not None
        assert self.stream is not None
        self.stream.seek(0)
        afresh = self.stream.readline() == _AFRESH
        if self.output.exists() and not afresh:
            yield from table_rows(Results.load(self.output).table)
        whole = self.stream.seek(len(_AFRESH) * afresh)
        for number, line in enumerate(self.stream, 1 + afresh):
            if line.endswith(b"\n"):
                whole += len(line)
                yield self._parsed(line, number)
        # A kill can leave half a line, to which the next row must not be joined.
        self.stream.truncate(whole)

    def _parsed(self, line: bytes, number: int) -> Row:
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if isinstance(row, dict) and all(
            isinstance(value, str | None if name in columns.TEXTS else float)
            for name, value in row.items()
        ):
            return row
        raise FileError(f"{self.partial}, line {number} is damaged. Delete the line, and resume.")


def _identity(row: Row) -> tuple[object, ...]:
    return tuple(row.get(name) or "" for name in columns.KEYS)


def _change(row: Row, key: Row) -> str | None:
    for name, what in columns.CONDITIONS.items():
        if (row.get(name) or "") == (key[name] or ""):
            continue
        sums = (map(each.get, columns.CHECKSUMS) for each in (row, key))
        if not (name == columns.CHECKSUM and same_data(sums)):
            before = row.get(name) or "unknown"
            return f"the {what} of {key[columns.DATASET]} changed from {before} to {key[name]}"
    return None


def _stray(row: Row, keys: Mapping[Job, Row]) -> str:
    """Say why a stored row is not among the jobs."""
    dataset = row.get(columns.DATASET)
    same_data = [key for key in keys.values() if key[columns.DATASET] == dataset]
    if not same_data:
        return f"it has results for the data set {dataset}, which is not in this experiment"
    if change := _change(row, same_data[0]):
        return change
    if all(_identity(key)[3:] != _identity(row)[3:] for key in same_data):
        scheme = f"{row.get(columns.SCHEME)} {row.get(columns.OPTIONS) or ''}".strip()
        return f"it has results for '{scheme}', which was changed or left out"
    return f"it has results for run {row.get(columns.RUN)}, which is not in this experiment"
