"""A scheme's option string, and the form that is built from its declared options."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from wekalike.core import Scheme, parse, registry
from wekalike.core.options import Option
from wekalike.core.words import join_options
from wekalike.data import Instances
from wekalike.errors import WekalikeError
from wekalike.explorer.widgets.basics import (
    FIELD,
    box,
    button,
    copy,
    dialog,
    icon_button,
    named,
    select,
)
from wekalike.explorer.widgets.chooser import choose_scheme

Data = Callable[[], Instances | None]


def spec_of(scheme: Scheme) -> str:
    return join_options([registry.shortest_name(type(scheme)), *scheme.to_args()])


def _show_fault(control: Any, message: str | None) -> None:
    control.props["error"], control.props["error-message"] = message is not None, message


class SchemeField:
    """Choose, the option string, and the way to the form. `on_change` gets the string."""

    def __init__(
        self,
        label: str,
        kind: type[Scheme],
        spec: str,
        on_change: Callable[[str], None],
        data: Data = lambda: None,
    ) -> None:
        self.kind, self.on_change = kind, on_change
        with box("line top grow scheme"):
            choose = button("Choose", lambda: choose_scheme(kind, data(), self._chosen))
            named(choose, f"Choose {label}")
            self.input = ui.input(label, value=spec, on_change=lambda event: on_change(event.value))
            self.input.props(f"{FIELD} spellcheck=false no-error-icon").classes("grow code")
            self.input.on("blur", self._check).on("keydown.enter", self._check)
            named(button("Options", self._edit, "tune"), f"Options of {label}")
            icon_button(f"Copy {label}", "content_copy", lambda: copy(str(self._scheme())))

    def _scheme(self) -> Scheme:
        return parse(self.input.value, self.kind)

    def _check(self) -> None:
        try:
            _show_fault(self.input, None)
            if self.input.value.strip():
                self._scheme()
        except WekalikeError as error:
            _show_fault(self.input, str(error))

    def set(self, scheme: Scheme) -> None:
        self.input.value = spec_of(scheme)
        _show_fault(self.input, None)

    def _chosen(self, scheme_class: type[Scheme]) -> None:
        try:
            self.set(scheme_class())
        except WekalikeError as error:  # It has an option that must be given.
            self.input.value = registry.shortest_name(scheme_class)
            _show_fault(self.input, str(error))

    def _edit(self) -> None:
        _Form(self._scheme(), self.set)


class _Form:
    """Values that do not make a scheme yet stay in `draft`, with the reason under the string."""

    def __init__(self, scheme: Scheme, on_accept: Callable[[Scheme], None]) -> None:
        self.scheme, self.draft = scheme, scheme.settings()
        self.faults: dict[str, str] = {}

        def accept() -> None:
            if not self.line.props.get("error"):
                window.close()
                on_accept(self.scheme)

        with dialog(scheme.name, "form") as window:
            self.fields = box("fields scrolls")
            self.line = ui.input("Option string", value=spec_of(scheme))
            self.line.props(f"{FIELD} spellcheck=false no-error-icon autogrow").classes("code")
            self.line.on_value_change(self._typed)
            with box("line"):
                button("Defaults", lambda: self.line.set_value(spec_of(type(self.scheme)())))
                box("grow")
                button("Cancel", window.close)
                button("OK", accept, main=True)
        self._draw()

    def _typed(self) -> None:
        if self.line.value == spec_of(self.scheme) and not self.line.props.get("error"):
            return
        try:
            self.scheme = parse(self.line.value, type(self.scheme))
        except WekalikeError as error:
            _show_fault(self.line, str(error))
            return
        self.draft, self.faults = self.scheme.settings(), {}
        _show_fault(self.line, None)
        self._draw()

    def _change(self, declared: Option, read: Callable[[], Any]) -> None:
        self.faults.pop(declared.name, None)
        try:
            self.draft[declared.name] = read()
        except ValueError as error:
            self.faults[declared.name] = f"{declared.gui_name} {error}."
        try:
            fault = next(iter(self.faults.values()), None)
            self.scheme = self.scheme if fault else type(self.scheme)(**self.draft)
        except WekalikeError as error:
            fault = str(error)
        _show_fault(self.line, fault)
        if fault is None:
            self.line.value = spec_of(self.scheme)

    def _draw(self) -> None:
        with self.fields.clear():
            ui.label(self.scheme.help_text()).classes("about")
            # Weka lists them by name too. Those that change nothing here go last.
            options = sorted(
                self.scheme.options(), key=lambda o: ("no effect" in o.help, o.gui_name.lower())
            )
            for declared in options:
                with box("field wide" if declared.style else "field"):
                    self._control(declared, self.draft[declared.name])
                    ui.label(f"{declared.help} ({declared.flag})").classes("soft help")

    def _control(self, declared: Option, value: Any) -> None:
        def change(read: Callable[[Any], Any]) -> Callable[[Any], None]:
            return lambda event: self._change(declared, lambda: read(event.value))

        name = declared.gui_name
        if declared.style and declared.repeated:
            self._members(declared)
        elif declared.style:
            SchemeField(
                name,
                declared.type,
                _text(declared, value),
                lambda spec: self._change(declared, lambda: spec or None),
            )
        elif declared.is_switch:
            ui.checkbox(name, value=value, on_change=change(bool)).props("dense")
        elif declared.choices is not None and not declared.repeated:
            labels = {code: str(choice) for code, choice in declared.choices.items()}
            chosen = None if value is None else declared.text(value)
            select(
                name, labels, chosen if chosen in labels else None, on_change=change(declared.read)
            )
        elif declared.repeated:
            lines = "\n".join(declared.text(each) for each in value)
            read = change(lambda text: tuple(map(declared.read, filter(None, text.splitlines()))))
            ui.textarea(f"{name}, one on each line", value=lines, on_change=read).props(
                f"{FIELD} autogrow"
            )
        else:
            read = change(
                lambda text: None if declared.optional and not text else declared.read(text)
            )
            ui.input(name, value=_text(declared, value), on_change=read).props(FIELD)

    def _members(self, declared: Option) -> None:
        specs = [_text(declared, each) for each in self.draft[declared.name]]

        def retype(place: int, spec: str) -> None:
            specs[place] = spec
            self._change(declared, lambda: tuple(filter(None, specs)))

        def remove(place: int) -> None:
            retype(place, "")
            del specs[place]
            draw()

        def add() -> None:
            specs.append("")
            draw()

        def draw() -> None:
            with holder.clear():
                for place, spec in enumerate(specs):
                    label = f"{declared.gui_name} {place + 1}"
                    with box("line top"):
                        SchemeField(label, declared.type, spec, partial(retype, place))
                        icon_button(f"Remove {label}", "delete", partial(remove, place))
                with box("line"):
                    button(f"Add to {declared.gui_name}", add, "add")

        holder = box("stack")
        draw()


def _text(declared: Option, value: Any) -> str:
    if isinstance(value, Scheme):
        return spec_of(value)
    return "" if value is None else value if declared.style else declared.text(value)
