"""Weka's tree of scheme names, with a search. What does not fit the data is grey, and says why."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from nicegui import ui

from wekalike.core import Scheme, registry
from wekalike.core.learner import Learner
from wekalike.data import Instances
from wekalike.errors import CapabilityError, WekalikeError, with_article
from wekalike.explorer.widgets.basics import FIELD, dialog, guarded, named

Node = dict[str, Any]

_HEADER = """
<div v-if="props.node.children" class="folder">{{ props.node.label }}</div>
<div v-else class="choice" :class="{unfit: props.node.unfit}" :title="props.node.note">
  <span class="name">{{ props.node.label }}</span><span class="note">{{ props.node.note }}</span>
</div>"""


def choose_scheme(
    kind: type[Scheme], data: Instances | None, on_choice: Callable[[type[Scheme]], None]
) -> None:
    schemes = {each.name: each for each in registry.schemes(kind)}
    leaves = {name: _leaf(each, data) for name, each in schemes.items()}

    def found() -> list[Node]:
        """Names that start with the text come first, then others with it, then descriptions."""
        text = search.value.strip().lower()
        tests = (
            lambda leaf: leaf["label"].lower() == text,
            lambda leaf: leaf["label"].lower().startswith(text),
            lambda leaf: text in leaf["id"].lower(),
            lambda leaf: text in schemes[leaf["id"]].help_text().lower(),
        )
        return list({n: leaves[n] for test in tests for n in leaves if test(leaves[n])}.values())

    def show() -> None:
        tree.props["nodes"] = _nested(found(), len(_shared_start(list(schemes))))
        tree.expand()

    def choose(name: str | None) -> None:
        if name in schemes:
            window.close()
            on_choice(schemes[name])

    with dialog(f"Choose {with_article(kind.kind)}", "chooser") as window:
        search = ui.input("Search", on_change=show).props(f"{FIELD} autofocus")
        search.on("keydown.enter", guarded(lambda: choose(next((n["id"] for n in found()), None))))
        tree = ui.tree([], on_select=guarded(lambda event: choose(event.value)))
        named(tree, "Schemes").props("dense no-transition no-connectors").classes("scrolls")
        tree.props["no-nodes-label"] = "No scheme has that name."
        tree.add_slot("default-header", _HEADER)
        show()


def _leaf(scheme: type[Scheme], data: Instances | None) -> Node:
    reason = _unfit(scheme, data)
    note = reason or scheme.help_text().partition("\n")[0]
    return {"id": scheme.name, "label": scheme.short_name(), "note": note, "unfit": bool(reason)}


def _unfit(scheme: type[Scheme], data: Instances | None) -> str | None:
    """With its default options. Others may change that, so it can still be chosen."""
    if data is None or not issubclass(scheme, Learner):
        return None
    try:
        scheme().check(data)
    except CapabilityError as error:
        return str(error).replace(scheme.short_name(), "It", 1)
    except (WekalikeError, OSError, ValueError):
        pass
    return None


def _shared_start(names: list[str]) -> list[str]:
    """The folders, such as weka.classifiers, that all of Weka's own names start with."""
    paths = [name.split(".")[:-1] for name in names if name.startswith("weka.")]
    levels = zip(*paths, strict=False)
    return [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]


def _nested(leaves: list[Node], skipped: int) -> list[Node]:
    roots: list[Node] = []
    folders: dict[str, Node] = {}
    for leaf in leaves:
        path = leaf["id"].split(".")[:-1]
        path = path[skipped:] if path[:1] == ["weka"] else path[:1]
        siblings = roots
        for depth, label in enumerate(path, 1):
            if (key := "/".join(path[:depth])) not in folders:
                folders[key] = {
                    "id": f"/{key}",
                    "label": label,
                    "children": [],
                    "selectable": False,
                }
                siblings.append(folders[key])
            siblings = folders[key]["children"]
        siblings.append(leaf)
    return roots
