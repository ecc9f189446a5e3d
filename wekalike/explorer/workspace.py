"""The folder in which the Explorer keeps its work, so that it outlives a reload or a restart.

`files/` holds data sets and models, and is the current folder of every run. So the commands that
a result shows are those that made it. `results/` holds what is shown of each result, and
`state.json` the rest. Nothing is pickled.
"""

import filecmp
import itertools
import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypedDict

from wekalike.core.atomic import write_text
from wekalike.core.locks import locked
from wekalike.errors import FileError
from wekalike.io.datasets import bundled_path, datasets
from wekalike.runs import Run

FORMAT = 1
_MOST_UNDOS = 30


class Step(NamedTuple):
    """A class of `wekalike.runs` by name, and its keywords."""

    run: str
    arguments: dict[str, Any]


class Line(TypedDict):
    """One step, for a shell and for Python."""

    command: str
    python: str


def line_of(run: Run[Any]) -> Line:
    return Line(command=run.command(), python=run.python())


class Table(TypedDict):
    """A data set: its file or bundled name, its class, and the lines that make the file."""

    file: str
    class_index: int | None
    lines: list[Line]
    made_by: str


class Plan(TypedDict):
    """Work for a worker. `lines` make its input, and `notes` say what to show of its result."""

    tab: str
    title: str
    lines: list[Line]
    steps: list[Step]
    notes: dict[str, Any]


class Entry(TypedDict):
    """A line of a result list. `headline` is its main figure, or what went wrong."""

    number: int
    time: str
    plan: Plan
    state: Literal["running", "done", "failed", "stopped"]
    headline: str


class Workspace:
    """`tables` ends with the current data, and Undo goes back through the others."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.files, self.results = folder, folder / "files", folder / "results"
        try:
            for each in (folder, self.files, self.results):
                each.mkdir(0o700, parents=True, exist_ok=True)
            self._lock = (folder / "lock").open("ab")
        except OSError as error:
            raise FileError(
                f"Cannot keep work in {folder}: {error.strerror}. Name a folder with --workspace."
            ) from None
        if not locked(self._lock):
            self._lock.close()
            raise FileError(
                f"Another Explorer is using {folder}. Go to its page, or name another folder "
                "with --workspace."
            )
        state = self._stored()
        self.tables: list[Table] = state.get("tables", [])
        self.entries: list[Entry] = state.get("entries", [])
        self.settings: dict[str, dict[str, Any]] = state.get("settings", {})
        self.count: int = state.get("count", 0)
        self._owned: list[str] = state.get("owned", [])
        for entry in self.entries:
            if entry["state"] == "running":
                entry["state"] = "stopped"
        self.sweep()

    def _stored(self) -> dict[str, Any]:
        path = self.folder / "state.json"
        if not path.exists():
            return {}
        try:
            state: dict[str, Any] = json.loads(path.read_bytes())
            if state["format"] <= FORMAT:
                return state
            fault = "was written by a later wekalike. Upgrade"
        except (ValueError, KeyError, TypeError):
            fault = "is damaged. Delete it"
        self.close()
        raise FileError(f"{path} {fault}, or name another folder with --workspace.")

    def close(self) -> None:
        self._lock.close()

    def _work(self) -> dict[str, Any]:
        return {"tables": self.tables, "entries": self.entries, "settings": self.settings}

    def save(self) -> None:
        del self.tables[: -_MOST_UNDOS - 1]
        state = {"format": FORMAT, "count": self.count, "owned": self._owned, **self._work()}
        write_text(self.folder / "state.json", [json.dumps(state)])

    def sweep(self) -> None:
        """Delete the files that were put here and that nothing names any more."""
        named = json.dumps(self._work(), ensure_ascii=False)
        # By the start of the name, since a file may have companions, as C4.5's data has.
        starts = {each: "".join(each.partition(".")[:2]) for each in self._owned}
        for name in [each for each, start in starts.items() if start not in named]:
            for path in (self.files / name, self.files / f"{name}.partial"):
                path.unlink(missing_ok=True)
            self._owned.remove(name)

    def path(self, name: str) -> Path:
        """Where a table's file is, which may be among the bundled sets."""
        own = self.files / name
        return own if own.exists() else bundled_path(name) or own

    def result_path(self, number: int) -> Path:
        return self.results / f"{number}.json"

    def new_name(self, like: str, ending: str) -> str:
        """A file name that is not taken, such as `iris-2.arff` after `iris`."""
        first = _safe(like).partition(".")[0] + ending
        names = (_numbered(first, number) for number in itertools.count(2))
        name = next(n for n in names if n not in self._owned and not (self.files / n).exists())
        self._owned.append(name)
        return name

    def keep(self, files: Mapping[str, Path]) -> list[str]:
        """Copy files in, under these names. If one is another file's, all get the same number."""
        for number in itertools.count(1):
            named = {_numbered(_safe(name), number): source for name, source in files.items()}
            if all(self._can_hold(*each) for each in named.items()):
                break
        for name, source in named.items():
            if not (self.files / name).exists():
                self._owned.append(name)
                shutil.copyfile(source, self.files / name)
        return list(named)

    def _can_hold(self, name: str, source: Path) -> bool:
        if (target := self.files / name).exists():
            return filecmp.cmp(source, target, shallow=False)
        # Runs would take it in place of a bundled set that is open under that name.
        return name not in self._owned and name not in datasets()

    def remove(self, entry: Entry) -> None:
        self.entries.remove(entry)
        path = self.result_path(entry["number"])
        for each in (path, path.with_suffix(".npz")):
            each.unlink(missing_ok=True)


def _numbered(name: str, number: int) -> str:
    stem, dot, ending = name.partition(".")
    return name if number == 1 else re.sub(r"-\d+$", "", stem) + f"-{number}{dot}{ending}"


def _safe(name: str) -> str:
    """A name that stays in its folder on any system, and is not taken for a flag."""
    base = re.split(r"[/\\]", name)[-1]
    return re.sub(r"[^\w .()+-]", "_", base).lstrip(".- ").rstrip(". ")[-100:] or "data"
