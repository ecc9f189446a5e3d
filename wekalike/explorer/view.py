"""One tab of one open page: its settings, and the parts that follow the shared work."""

from collections.abc import Callable
from typing import Any, TypeVar

from nicegui import ui

from wekalike.explorer.session import Session
from wekalike.explorer.widgets.basics import FIELD, box, explained

Control = TypeVar("Control", bound=Any)


class View:
    """`go` shows another tab."""

    def __init__(self, session: Session, tab: str, go: Callable[[str], object]) -> None:
        self.session, self.tab, self.go = session, tab, go
        self.settings = session.workspace.settings.setdefault(tab, {})
        self._followers: list[tuple[ui.element, str, Callable[[], object]]] = []

    def defaults(self, **values: Any) -> None:
        self.settings.update(values | self.settings)

    def set(self, name: str, value: Any) -> None:
        self.settings[name] = value
        self.session.workspace.save()

    def bound(self, name: str, control: Control) -> Control:
        """Keep a control's value as a setting."""
        control.value = self.settings[name]
        control.on_value_change(lambda event: self.set(name, event.value))
        return control

    def number(self, label: str, name: str) -> ui.number:
        return self.bound(name, ui.number(label).props(FIELD).classes("number"))

    def follow(self, update: Callable[[], object], *topics: str) -> None:
        """Call `update` now, and whenever the session sends one of the topics."""
        self._followers += [(ui.context.slot.parent, topic, update) for topic in topics]
        update()

    def part(
        self, draw: Callable[[], None], *topics: str, classes: str = "contents"
    ) -> Callable[[], None]:
        """Draw a part now, and again on each of the topics. Returns a function that redraws it."""
        holder = box(classes)

        def redraw() -> None:
            if not holder.is_deleted:
                with holder.clear(), explained():
                    draw()

        self.follow(redraw, *topics)
        return redraw

    def changed(self, topic: str) -> None:
        for owner, followed, update in list(self._followers):
            if followed == topic and not owner.is_deleted:
                update()
