"""The work that all open pages share: the current data, the results, and what is running."""

import asyncio
import time
from functools import lru_cache
from pathlib import Path
from typing import Any

from nicegui import Event, background_tasks

from wekalike.core import Loader
from wekalike.data import Instances
from wekalike.errors import DataError, FileError, WekalikeError
from wekalike.explorer.findings import Finding, fetch
from wekalike.explorer.plans import Planner, usual_class
from wekalike.explorer.workers import Workers
from wekalike.explorer.workspace import Entry, Line, Plan, Table, Workspace
from wekalike.io.c45 import C45Loader, file_pair
from wekalike.io.files import format_of, read_as_marked, write
from wekalike.monitor import Monitor


class Session:
    """`changed` sends `data`, `results` or `progress`, for each page to redraw that part."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.workers = workspace, Workers(workspace)
        self.changed: Event[str] = Event()
        self.progress: dict[int, dict[str, Any]] = {}
        self.rows = lru_cache(maxsize=4)(self._read)
        self.finding = lru_cache(maxsize=8)(self._fetch)
        self._warnings: dict[str, tuple[str, ...]] = {}
        workspace.entries[:] = [e for e in workspace.entries if e["plan"]["tab"] != "preprocess"]

    def _read(self, file: str) -> Instances:
        path = self.workspace.path(file)
        try:
            with Monitor().watching() as monitor:
                data = read_as_marked(path)
        except WekalikeError as error:
            raise FileError(str(error).replace(str(path), file)) from None
        self._warnings[file] = tuple(each.replace(str(path), file) for each in monitor.warnings)
        return data

    def _fetch(self, number: int) -> Finding:
        try:
            return fetch(self.workspace.result_path(number))
        except (OSError, ValueError):
            raise FileError("This result's files are gone or damaged. Run it again.") from None

    @property
    def table(self) -> Table | None:
        return self.workspace.tables[-1] if self.workspace.tables else None

    @property
    def data(self) -> Instances:
        """The current data, with the chosen class or none."""
        if self.table is None:
            raise DataError("Open a data set first, in the Preprocess tab.")
        return self.rows(self.table["file"]).with_class(self.table["class_index"])

    @property
    def labelled(self) -> Instances:
        """The current data as a learner gets it: with no class chosen, the last attribute."""
        data = self.data
        return data.with_class("last") if data.header.class_index is None else data

    def planner(self) -> Planner:
        table = self.workspace.tables[-1]
        return Planner(self.workspace, table, self.rows(table["file"]))

    def announce(self, topic: str) -> None:
        self.workspace.save()
        self.changed.emit(topic)

    def table_for(self, file: str, lines: list[Line] | None = None, made_by: str = "") -> Table:
        """A file of the workspace, once read, with the class that a command would take."""
        target = usual_class(self.rows(file))
        return Table(file=file, class_index=target, lines=lines or [], made_by=made_by or file)

    def push(self, table: Table) -> tuple[str, ...]:
        """Make a table the current one. Returns what reading it warned of."""
        self.workspace.tables.append(table)
        self.announce("data")
        return self.warnings_of(table)

    def warnings_of(self, table: Table) -> tuple[str, ...]:
        return self._warnings.get(table["file"], ())

    async def open(self, file: str) -> tuple[str, ...]:
        return self.push(await asyncio.to_thread(self.table_for, file))

    def open_path(self, path: Path) -> None:
        parts = file_pair(path) if format_of(path, Loader) is C45Loader else [path]
        file = self.keep({each.name: each for each in parts if each.exists()})
        self.workspace.tables.append(self.table_for(file))

    def keep(self, files: dict[str, Path]) -> str:
        """Copy a file in, or the parts of one, by their names. Returns the name that opens it."""
        names = self.workspace.keep(files)
        return next((each for each in names if format_of(each, Loader) is C45Loader), names[-1])

    async def adopt(self, data: Instances, file: str, line: Line, made_by: str) -> None:
        """Go on with data that no worker has made, and keep it as `file`."""
        await asyncio.to_thread(write, data, self.workspace.files / file, full_precision=True)
        table = await asyncio.to_thread(self.table_for, file, [line], made_by)
        if data.header.class_index is not None:
            table["class_index"] = data.header.class_index
        self.push(table)

    async def make(self, plan: Plan) -> tuple[str, ...]:
        """Go on with the data that a plan writes. Returns its warnings."""
        entry = self._listed(plan)
        await self._carry_out(entry)
        try:
            if entry["state"] == "failed":
                raise WekalikeError(entry["headline"])
            if entry["state"] == "stopped":
                return ()
            finding, notes = self.finding(entry["number"]), plan["notes"]
            table = await asyncio.to_thread(self.table_for, notes["file"], finding["lines"])
            table["made_by"] = plan["title"]
            if finding["class_index"] is not None or notes.get("has_class") is False:
                table["class_index"] = finding["class_index"]
            self.push(table)
            return tuple(finding["warnings"])
        finally:
            self.delete(entry)

    def undo(self) -> None:
        self.workspace.tables.pop()
        self.announce("data")

    def set_class(self, index: int | None) -> None:
        self.workspace.tables[-1]["class_index"] = index
        self.announce("data")

    def entries(self, tab: str) -> list[Entry]:
        return [entry for entry in self.workspace.entries if entry["plan"]["tab"] == tab]

    def start(self, plan: Plan) -> None:
        """Add a result to its list, and work on it whatever becomes of the page."""
        background_tasks.create(self._carry_out(self._listed(plan)))

    def restart(self, entry: Entry) -> None:
        if entry["state"] != "running":  # A double click asks twice.
            entry["state"] = "running"
            background_tasks.create(self._carry_out(entry))

    def _listed(self, plan: Plan) -> Entry:
        self.workspace.count += 1
        number, now = self.workspace.count, time.strftime("%H:%M:%S")
        entry = Entry(number=number, time=now, plan=plan, state="running", headline="")
        self.workspace.entries.append(entry)
        self.workspace.settings.setdefault(plan["tab"], {}).update(chosen=number, ticked=[])
        return entry

    async def _carry_out(self, entry: Entry) -> None:
        def report(progress: dict[str, Any]) -> None:
            self.progress[number] = progress
            self.changed.emit("progress")

        number = entry["number"]
        self.progress[number] = {"status": "Starting", "share": None}
        self.announce("results")
        ending = await self.workers.carry_out(number, entry["plan"], report)
        entry["state"], entry["headline"] = ending["state"], ending["headline"]
        del self.progress[number]
        self.announce("results")

    def stop(self, tab: str) -> None:
        for entry in self.entries(tab):
            self.workers.stop(entry["number"])

    def delete(self, entry: Entry) -> None:
        self.workers.stop(entry["number"])
        self.workspace.remove(entry)
        self.announce("results")
