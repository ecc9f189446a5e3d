"""Cluster: Weka's four modes, attributes to ignore, and the assignments."""

from functools import partial

import numpy as np

from wekalike.clusterers.base import Clusterer
from wekalike.data import Attribute, Instances
from wekalike.explorer.findings import Finding
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import Action, box, button, panel, select
from wekalike.explorer.widgets.files import save_data
from wekalike.explorer.widgets.options import (
    beside_results,
    class_select,
    modes,
    scheme_field,
    supplied_label,
    test_set_button,
)
from wekalike.explorer.widgets.plot import scatter_plot
from wekalike.explorer.widgets.results import Panes, Results, start_and_stop
from wekalike.explorer.workspace import Entry
from wekalike.interop.arrays import with_target


def show(view: View) -> None:
    session, names = view.session, view.session.data.header.names
    view.defaults(scheme="EM", mode="training", percent=66, test=None, ignored=[])
    view.settings["ignored"] = [name for name in view.settings["ignored"] if name in names]
    with panel(), box("line top"):
        scheme_field(view, "Clusterer", Clusterer, data=lambda: session.data.with_class(None))
    with beside_results(_Results(view), "Cluster mode"):
        choices = {"training": "Use training set", "supplied": supplied_label(view)}
        choices |= {"split": "Percentage split", "classes": "Classes to clusters evaluation"}
        beside: dict[str, Action] = {
            "supplied": partial(test_set_button, view),
            "split": partial(view.number, "%", "percent"),
        }
        modes(view, "Cluster mode", choices, beside)
        class_select(view)
        view.bound("ignored", select("Ignore attributes", names, [], multiple=True))
        start_and_stop(view, lambda: session.planner().cluster(view.settings))


class _Results(Results):
    empty = "Choose a clusterer and press Start."

    def _assigned(self, finding: Finding) -> Instances:
        clusters = Attribute.nominal("Cluster", [f"cluster{k}" for k in range(finding["count"])])
        cells = np.where(finding["clusters"] < 0, np.nan, finding["clusters"])
        return with_target(self.session.rows(finding["file"]), clusters, cells)

    def _save(self, finding: Finding) -> None:
        save_data(
            self.session, self._assigned(finding), f"{finding['file'].partition('.')[0]}-clustered"
        )

    def panes(self, entry: Entry, finding: Finding) -> Panes:
        def assignments() -> None:
            scatter_plot(self._assigned(finding), 0, 1)
            with box("line"):
                button("Save assignments…", partial(self._save, finding), "download")

        return {"Assignments": assignments}

    def actions(self, entry: Entry, finding: Finding) -> dict[str, Action]:
        return {"Save cluster assignments": partial(self._save, finding)}
