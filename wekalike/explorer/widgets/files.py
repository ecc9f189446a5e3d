"""Files into the workspace, and out of it."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nicegui import run, ui

from wekalike import limits
from wekalike.core import Saver, registry
from wekalike.data import Instances
from wekalike.errors import FileError
from wekalike.explorer.session import Session
from wekalike.explorer.widgets.basics import (
    FIELD,
    box,
    button,
    dialog,
    guarded,
    hint,
    named,
    select,
    tell,
)
from wekalike.io.datasets import datasets
from wekalike.io.files import write

Chosen = Callable[[str], Any]


def upload_button(
    session: Session, text: str, on_file: Chosen, icon: str = "folder_open", main: bool = False
) -> None:
    """`on_file` gets the file's name in the workspace. Several files are one in several parts."""

    async def received(event: Any) -> Any:
        upload.reset()
        with tempfile.TemporaryDirectory(dir=session.workspace.folder) as folder:
            files = {}
            for number, file in enumerate(event.files):
                files[file.name] = Path(folder, str(number))
                await file.save(files[file.name])
            name = session.keep(files)
        outcome = on_file(name)
        return await outcome if hasattr(outcome, "__await__") else outcome

    most = limits.UPLOAD_BYTES
    refusal = f"An upload has at most {most.value:,} bytes. To allow more, set {most.variable}."
    upload = ui.upload(
        multiple=True,
        auto_upload=True,
        max_total_size=most.value,
        on_multi_upload=guarded(received),
        on_rejected=lambda: tell(refusal),
    )
    upload.props("batch").classes("hidden").props["data-upload"] = text
    # In the page itself, as a browser opens its file dialog only straight after a click.
    picker = f"() => getElement({upload.id}).$refs.qRef.pickFiles()"
    button(text, lambda: None, icon, main).on("click", js_handler=picker)


def choose_data(session: Session, title: str, on_file: Chosen) -> None:
    """A bundled set, or an upload."""

    def chosen(name: str) -> Any:
        window.close()
        return on_file(name)

    with dialog(title, "wide") as window:
        with box("line"):
            upload_button(session, "Open a file…", chosen)
            hint("or take one of the bundled sets:")
        with box("names scrolls"):
            for name in sorted(datasets(), key=lambda each: ("/" in each, each.lower())):
                button(name, lambda name=name: chosen(name))


def download(session: Session, file: str) -> None:
    if not (path := session.workspace.path(file)).is_file():
        raise FileError(f"{file} is no longer in the workspace. Run it again.")
    ui.download.file(path, path.name)


def save_data(session: Session, data: Instances, name: str) -> None:
    """Ask for a name and a format, and download the data."""
    savers = [each for each in registry.schemes(Saver) if each.extensions]
    endings = {each.extensions[0]: each.short_name().removesuffix("Saver") for each in savers}

    async def save() -> None:
        with tempfile.TemporaryDirectory(dir=session.workspace.folder) as folder:
            path = Path(folder) / f"data{ending.value}"
            await run.io_bound(write, data, path, full_precision=True)
            for each in sorted(Path(folder).iterdir()):
                ui.download.content(each.read_bytes(), stem.value + each.name.removeprefix("data"))
        window.close()

    with dialog("Save the data") as window:
        with box("line"):
            stem = (
                ui.input("File name", value=Path(name).name.partition(".")[0])
                .props(FIELD)
                .classes("grow")
            )
            ending = select(
                "Format", {end: f"{kind} ({end})" for end, kind in endings.items()}, ".arff"
            )
        with box("line end"):
            named(button("Save", save, "download", main=True), "Save")
