"""Small controls. Each has a label, and each shows users' text as text."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from nicegui import ui

from wekalike.errors import WekalikeError
from wekalike.explorer.charts.base import Options, colour

Action = Callable[..., Any]
FIELD = "dense outlined options-dense hide-bottom-space"


def box(classes: str = "") -> ui.element:
    return ui.element("div").classes(classes)


@contextmanager
def panel(title: str = "", classes: str = "") -> Iterator[ui.element]:
    with ui.element("section").classes(f"panel {classes}") as section:
        if title:
            named(section, title)
            heading(title)
        yield section


def heading(text: str) -> None:
    ui.label(text).classes("heading").props("role=heading aria-level=2")


def named(element: Any, label: str) -> Any:
    """What a screen reader calls a control that shows no text."""
    element.props["aria-label"] = label
    return element


def tell(message: str, kind: Any = "negative") -> None:
    """An error stays for long, since it says what to do."""
    timeout = 25_000 if kind == "negative" else 12_000
    colours = {"color": "white" if kind == "negative" else "dark"}
    actions = [{"label": "Close", **colours}]
    ui.notify(message, type=kind, multi_line=True, timeout=timeout, actions=actions)


def guarded(action: Action) -> Action:
    """A handler that shows a refusal, and shows the warnings if it returns a tuple of them."""
    takes_event = any(
        each.default is each.empty for each in inspect.signature(action).parameters.values()
    )

    async def handle(event: Any) -> None:
        # The action may redraw the very control that started it.
        with event.client:
            try:
                outcome = action(event) if takes_event else action()
                outcome = await outcome if inspect.iscoroutine(outcome) else outcome
            except WekalikeError as error:
                tell(str(error))
            else:
                for message in outcome[:3] if isinstance(outcome, tuple) else ():
                    tell(message, "warning")

    return handle


@contextmanager
def explained() -> Iterator[None]:
    """While drawing, a refusal takes the place of what could not be drawn."""
    try:
        yield
    except WekalikeError as error:
        hint(str(error))


def button(text: str, action: Action, icon: str | None = None, main: bool = False) -> ui.button:
    made = ui.button(text, on_click=guarded(action), icon=icon, color="primary" if main else None)
    return made.props("no-caps no-wrap unelevated").classes("main" if main else "plain")


def icon_button(label: str, icon: str, action: Action | None = None) -> ui.button:
    made = ui.button(icon=icon, color=None, on_click=guarded(action) if action else None)
    made.props("flat round dense size=12px").props["title"] = label
    return named(made, label)  # type: ignore[no-any-return]


def select(
    label: str, options: Sequence[Any] | Mapping[Any, str], value: Any, **more: Any
) -> ui.select:
    choices: Any = dict(options) if isinstance(options, Mapping) else list(options)
    return ui.select(choices, label=label, value=value, **more).props(FIELD)


def hint(text: str) -> None:
    ui.label(text).classes("hint")


def text_block(text: str, label: str, classes: str = "") -> None:
    named(ui.label(text).classes(f"text {classes}").props("tabindex=0 role=region"), label)


def facts(values: Mapping[str, object]) -> None:
    with box("facts"):
        for name, value in values.items():
            with box("fact"):
                ui.label(name).classes("soft")
                ui.label(str(value)).classes("value").props["title"] = str(value)


def table(head: Sequence[str], rows: Iterable[Sequence[Any]], label: str) -> ui.table:
    """A sortable table. Numbers stand to the right."""
    listed = [{"id": n} | {f"c{j}": c for j, c in enumerate(row)} for n, row in enumerate(rows)]
    first = listed[0] if listed else {}
    columns = [
        {"name": f"c{j}", "field": f"c{j}", "label": name, "sortable": True}
        | {"align": "left" if isinstance(first.get(f"c{j}"), str) else "right"}
        for j, name in enumerate(head)
    ]
    made = ui.table(rows=listed, columns=columns).props("dense flat hide-bottom wrap-cells")
    if len(listed) > 100:
        made.props("virtual-scroll")
    return named(made, label)  # type: ignore[no-any-return]


def chart(options: Options, label: str, classes: str = "fill", **more: Any) -> ui.echart:
    return named(ui.echart(options, **more).classes(f"chart {classes}").props("role=img"), label)  # type: ignore[no-any-return]


def colour_key(labels: Sequence[str]) -> None:
    with box("key"):
        for index, label in enumerate(labels):
            ui.label(label).style(f"--swatch: {colour(index)}")


@contextmanager
def dialog(title: str, classes: str = "") -> Iterator[ui.dialog]:
    """It opens once the block has filled it, and is gone when it closes."""
    with ui.context.client, ui.dialog() as made, ui.card().classes(f"dialog {classes}"):
        with box("line"):
            ui.label(title).classes("title grow").props("role=heading aria-level=2")
            icon_button("Close", "close", made.close)
        yield made
    named(made, title).props("transition-duration=100").on("hide", made.delete)
    made.open()


def menu(label: str, actions: Mapping[str, Action], context: bool = False) -> Any:
    with (
        named(ui.context_menu() if context else ui.menu(), label) as made,
        ui.list().props("dense"),
    ):
        for text, action in actions.items():
            ui.menu_item(text, guarded(action)).props("role=menuitem")
    return made


def copy(text: str) -> None:
    ui.clipboard.write(text)
    ui.notify("Copied", timeout=1000)
