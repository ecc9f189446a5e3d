"""Start and Stop, a tab's result list, and the pane that shows the chosen result."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from wekalike.explorer.findings import Finding, diagram_of
from wekalike.explorer.scripts import command_script, python_script, typed_files
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import (
    Action,
    box,
    button,
    copy,
    explained,
    heading,
    hint,
    icon_button,
    menu,
    named,
    panel,
    text_block,
)
from wekalike.explorer.widgets.files import download
from wekalike.explorer.widgets.graph import show_graph
from wekalike.explorer.workspace import Entry, Line, Plan

Panes = dict[str, Callable[[], None]]

_ENDS = {"running": "running…", "failed": "failed", "stopped": "stopped"}
_MOST_LETTERS = 400_000
# Weka's words in a result's menu, for the panes that they open.
_VISUALIZE = {
    "Tree": "Visualize tree",
    "Network": "Visualize graph",
    "Dendrogram": "Visualize tree",
    "Errors": "Visualize classifier errors",
    "Curves": "Visualize threshold curve",
    "Threshold": "Cost/Benefit analysis",
    "Assignments": "Visualize cluster assignments",
}


def start_and_stop(view: View, plan: Callable[[], Plan], text: str = "Start") -> None:
    with box("line"):
        button(text, lambda: view.session.start(plan()), "play_arrow", main=True).classes("grow")
        stop_button(view).classes("grow")
    progress_line(view)


def _running(view: View) -> list[int]:
    numbers = (entry["number"] for entry in view.session.entries(view.tab))
    return [number for number in numbers if number in view.session.progress]


def stop_button(view: View) -> ui.button:
    stop = button("Stop", lambda: view.session.stop(view.tab), "stop")
    view.follow(lambda: stop.set_enabled(bool(_running(view))), "results")
    return stop


def progress_line(view: View) -> None:
    def update() -> None:
        holder.visible = bool(running := _running(view))
        if running:
            progress = view.session.progress[running[0]]
            status.text, bar.value = progress["status"], progress["share"] or 0
            bar.props["indeterminate"] = progress["share"] is None

    with box("progress") as holder:
        bar = named(ui.linear_progress(show_value=False, size="4px"), "Progress").props(
            "instant-feedback"
        )
        status = ui.label().classes("soft").props("role=status")
    view.follow(update, "results", "progress")


class Results:
    """A tab's results. A subclass adds `panes` and `actions` for a finished one."""

    empty = "Press Start, and the result appears here."

    def __init__(self, view: View) -> None:
        self.view, self.session = view, view.session
        self._shown: object = None
        view.defaults(chosen=None, pane="Output")

    def panes(self, entry: Entry, finding: Finding) -> Panes:
        return {}

    def actions(self, entry: Entry, finding: Finding) -> dict[str, Action]:
        return {}

    def mark(self, entry: Entry) -> None:
        """Draw what stands before an entry's name."""

    def instead(self) -> tuple[object, Callable[[], None]] | None:
        """What the pane shows in place of the chosen result, and a key that changes with it."""
        return None

    @property
    def chosen(self) -> Entry | None:
        entries = self.session.entries(self.view.tab)
        found = (each for each in entries if each["number"] == self.view.settings["chosen"])
        return next(found, entries[-1] if entries else None)

    def choose(self, entry: Entry, pane: str | None = None) -> None:
        self.view.settings.update(chosen=entry["number"], ticked=[])
        if pane:
            self.view.settings["pane"], self._shown = pane, None
        self.session.announce("results")

    def show_list(self) -> None:
        with panel("Result list", "fill"):
            self.view.part(self._list, "results", classes="results scrolls")

    def _list(self) -> None:
        for entry in reversed(self.session.entries(self.view.tab)):
            title, is_chosen = entry["plan"]["title"], entry is self.chosen
            with box(f"result {entry['state']} {'chosen' * is_chosen}"):
                self.mark(entry)
                with ui.element("button").classes("pick") as line:
                    line.on("click", partial(self.choose, entry))
                    line.props["aria-current"], line.props["title"] = is_chosen, title
                    ui.label(title).classes("name")
                    ending = _ENDS.get(entry["state"], entry["headline"])
                    ui.label(" · ".join(filter(None, [entry["time"], ending]))).classes("soft")
                if is_chosen:
                    self._menus(entry)
                else:
                    line.on("contextmenu.prevent", partial(self._open_menu, entry))

    def _open_menu(self, entry: Entry) -> None:
        self.choose(entry)
        self._menu.open()

    def _menus(self, entry: Entry) -> None:
        """Only the chosen entry has them, since they need its files to be read."""
        actions: dict[str, Action] = {}
        with explained():
            actions = self._actions(entry) if entry["state"] == "done" else {}
        actions["Delete result"] = partial(self.session.delete, entry)
        menu("Result", actions, context=True)
        with icon_button("More for this result", "more_vert"):
            self._menu = menu("Result", actions)

    def _actions(self, entry: Entry) -> dict[str, Action]:
        finding = self.session.finding(entry["number"])
        panes = [name for name in self._panes(entry, finding) if name in _VISUALIZE]
        actions: dict[str, Action] = {_VISUALIZE[p]: partial(self.choose, entry, p) for p in panes}
        if model := finding.get("model"):
            actions["Save model"] = partial(download, self.session, model)
        name = f"{entry['plan']['title']}.txt"
        actions["Save result buffer"] = lambda: ui.download.content(finding["text"], name)
        return actions | self.actions(entry, finding)

    def show_pane(self) -> None:
        def update() -> None:
            entry, other = self.chosen, self.instead()
            key = other[0] if other else entry and (entry["number"], entry["state"])
            if (key,) != self._shown:
                self._shown = (key,)
                with holder.clear(), explained():
                    other[1]() if other else self._pane(entry)

        with panel(classes="fill pane") as holder:
            self.view.follow(update, "results")

    def _pane(self, entry: Entry | None) -> None:
        if entry is None or entry["state"] == "running":
            with box("empty"):
                ui.spinner(size="2em") if entry else ui.icon("insights", size="3em")
                hint(f"{entry['plan']['title']} is running." if entry else self.empty)
        elif entry["state"] == "done":
            self._finished(entry, self.session.finding(entry["number"]))
        else:
            with box("empty"):
                message = entry["headline"] or f"{entry['plan']['title']} was stopped."
                ui.label(message).classes(f"notice {entry['state']}").props("role=alert")
                restart = partial(self.session.restart, entry)
                if self.view.tab == "experiment":
                    button("Resume", restart, "replay")
                elif entry["state"] == "stopped":
                    button("Run it again", restart, "replay")

    def _panes(self, entry: Entry, finding: Finding) -> Panes:
        panes: Panes = {"Output": lambda: _output(finding["text"])}
        if "diagram" in finding:
            panes[finding["diagram"][0].capitalize()] = lambda: show_graph(diagram_of(finding))
        panes |= self.panes(entry, finding)
        if finding["lines"]:
            panes.setdefault("Reproduce", partial(self.reproduce, finding["lines"]))
        return panes

    def _finished(self, entry: Entry, finding: Finding) -> None:
        def switch(name: str) -> None:
            self.view.set("pane", name)
            redraw()

        panes = self._panes(entry, finding)
        first = self.view.settings["pane"]
        with box("line bar"):
            with ui.tabs().set_value(first if first in panes else next(iter(panes))) as tabs:
                for name in panes:
                    ui.tab(name)
            tabs.props("dense no-caps align=left outside-arrows").classes("grow").on_value_change(
                lambda e: switch(e.value)
            )
            if model := finding.get("model"):
                button("Save model", partial(download, self.session, model), "download")
        for message in finding["warnings"][:5]:
            ui.label(message).classes("notice")
        redraw = self.view.part(lambda: panes[str(tabs.value)](), classes="stack fill")

    def reproduce(self, lines: list[Line]) -> None:
        scripts = {"Command line": command_script(lines), "Python": python_script(lines)}
        with box("stack scrolls"):
            for title, script in scripts.items():
                with box("line"):
                    heading(title)
                    icon_button(f"Copy {title}", "content_copy", partial(copy, script))
                text_block(script, title, "script")
            with box("line"):
                for file in typed_files(lines):
                    button(file, partial(download, self.session, file), "download")


def _output(text: str) -> None:
    if len(text) > _MOST_LETTERS:
        gap = "\n\n[ The middle is left out here. 'Save result buffer' gives all of it. ]\n\n"
        text = text[: _MOST_LETTERS // 2] + gap + text[-_MOST_LETTERS // 2 :]
    # Weka shows the end, where the figures are.
    with box("from-end fill"):
        text_block(text.rstrip(), "Output")
