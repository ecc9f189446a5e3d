"""The controls that several tabs have among their options."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from nicegui import ui

from wekalike.core import Scheme, parse
from wekalike.errors import WekalikeError
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import box, button, guarded, named, panel, select
from wekalike.explorer.widgets.files import choose_data
from wekalike.explorer.widgets.results import Results
from wekalike.explorer.widgets.schemes import Data, SchemeField, spec_of
from wekalike.report.figures import shortened

_NO_CLASS = -1


def scheme_field(
    view: View, label: str, kind: type[Scheme], name: str = "scheme", data: Data | None = None
) -> SchemeField:
    """A scheme that is kept as a setting. It shows all of its options, as in Weka."""
    with suppress(WekalikeError):
        view.settings[name] = spec_of(parse(view.settings[name], kind))
    fitting = data or (lambda: view.session.labelled)
    return SchemeField(label, kind, view.settings[name], partial(view.set, name), fitting)


def class_select(view: View, optional: bool = False) -> ui.select:
    data = view.session.data if optional else view.session.labelled
    options = {_NO_CLASS: "No class"} if optional else {}
    options |= {j: f"({a.type[:3].capitalize()}) {a.name}" for j, a in enumerate(data.attributes)}
    index = data.header.class_index

    def changed(value: int) -> None:
        view.session.set_class(None if value == _NO_CLASS else value)

    chosen = _NO_CLASS if index is None else index
    return select("Class", options, chosen, on_change=guarded(lambda event: changed(event.value)))


def modes(
    view: View,
    label: str,
    choices: Mapping[str, str],
    beside: Mapping[str, Callable[[], ui.element]],
) -> None:
    """Radio buttons, some of which have a control on their line."""
    with box("modes"):
        named(view.bound("mode", ui.radio(dict(choices))), label).props("dense")
        for mode, control in beside.items():
            control().style(f"grid-row: {list(choices).index(mode) + 1}")


def test_set_button(view: View) -> ui.button:
    async def chosen(file: str) -> tuple[str, ...]:
        table = await asyncio.to_thread(view.session.table_for, file)
        view.settings.update(test=file, mode="supplied")
        view.session.announce("data")
        return view.session.warnings_of(table)

    made = button("Set…", lambda: choose_data(view.session, "Choose the test set", chosen))
    return named(made, "Set the test set")  # type: ignore[no-any-return]


def supplied_label(view: View) -> str:
    file = view.settings["test"]
    return f"Supplied test set: {shortened(file, 20)}" if file else "Supplied test set"


@contextmanager
def beside_results(results: Results, title: str) -> Iterator[None]:
    """The usual layout: options over the result list, and the result to their right."""
    with box("sides fill"):
        with box("stack side"):
            with panel(title):
                yield
            results.show_list()
        results.show_pane()
