"""The page: a bar of tabs, and under it the one that is chosen."""

import asyncio
import importlib
from pathlib import Path

from nicegui import ui

from wekalike.errors import DataError
from wekalike.explorer.session import Session
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import box, button, explained, hint, icon_button, named

# The tabs by their modules, and whether each needs a data set to be open.
_TABS = {
    "preprocess": ("Preprocess", False),
    "classify": ("Classify", True),
    "cluster": ("Cluster", True),
    "associate": ("Associate", True),
    "select": ("Select attributes", True),
    "visualize": ("Visualize", True),
    "experiment": ("Experimenter", False),
    "rare": ("Rare class", True),
}


def show_page(session: Session) -> None:
    _Page(session)


class _Page:
    def __init__(self, session: Session) -> None:
        self.session, self.settings = session, session.workspace.settings.setdefault("page", {})
        ui.add_css(Path(__file__).with_name("style.css"))
        ui.colors(primary="#2563c4", negative="#b3352b", warning="#f6d48b")
        self.dark = ui.dark_mode(self.settings.get("dark"))
        with ui.element("header").classes("top-bar"):
            ui.label("wekalike").classes("brand").props("role=heading aria-level=1")
            with ui.tabs(value=self.settings.get("tab", "preprocess")) as self.tabs:
                for name, (label, _) in _TABS.items():
                    ui.tab(name, label)
            named(self.tabs, "Tabs").props("no-caps align=left").classes("grow")
            self.name = ui.label().classes("soft data-name")
            button("Report", self._report, "download").props["title"] = "All results as one page"
            icon_button("Light or dark", "contrast", self._turn_the_light)
        self.body = ui.element("div").classes("tab-body")
        self.tabs.on_value_change(self._switch)
        session.changed.subscribe(self._changed)
        self._draw()

    def _switch(self) -> None:
        self.settings["tab"] = self.tabs.value
        self.session.workspace.save()
        self._draw()

    def _draw(self) -> None:
        tab, table = str(self.tabs.value), self.session.table
        self.view = View(self.session, tab, self.tabs.set_value)
        self.name.text = table["file"] if table else ""
        with self.body.clear(), explained():
            if table or not _TABS[tab][1]:
                importlib.import_module(f"wekalike.explorer.tabs.{tab}").show(self.view)
                return
            with box("empty"):
                hint("There is no data yet.")
                button("Go to Preprocess", lambda: self.view.go("preprocess"), main=True)

    def _changed(self, topic: str) -> None:
        if topic == "data":
            self._draw()
        else:
            self.view.changed(topic)

    async def _turn_the_light(self) -> None:
        is_dark = await ui.run_javascript("Quasar.Dark.isActive", timeout=10)
        self.dark.value = self.settings["dark"] = not is_dark
        self._switch()  # Pictures take their colours when they are drawn.

    async def _report(self) -> None:
        from wekalike.explorer.report import report_page

        done = [entry for entry in self.session.workspace.entries if entry["state"] == "done"]
        if not done:
            raise DataError("There is no result to report yet. Start a classifier, for example.")
        results = ((entry, self.session.finding(entry["number"])) for entry in done)
        ui.download.content(await asyncio.to_thread(report_page, results), "wekalike-report.html")
