"""Rare class: the advisor, from a goal to a saved model."""

from functools import partial

from wekalike.core import Classifier
from wekalike.explorer.findings import Finding
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import Action, box, button, hint, panel, select
from wekalike.explorer.widgets.options import beside_results, class_select, scheme_field
from wekalike.explorer.widgets.ranking import ranking
from wekalike.explorer.widgets.results import Panes, Results, start_and_stop
from wekalike.explorer.workspace import Entry

_GOALS = ["f1", "f2", "gmean", "mcc", "auc", "auprc", "cost=1:10", "recall@fpr=0.05"]


def show(view: View) -> None:
    session, data = view.session, view.session.labelled
    view.defaults(scheme="RandomForest", goal="f1", positive=None, time=None, pane="Ranking")
    labels, shares = data.header.class_attribute.labels, {}
    if data.header.class_attribute.is_nominal and len(data):
        counts = data.class_counts()
        shares = {
            label: f"{label} ({n} rows, {n / len(data):.1%})"
            for label, n in zip(labels, counts, strict=True)
        }
    if view.settings["positive"] not in shares:
        view.settings["positive"] = labels[data.minority_class()] if shares else None
    with panel(), box("line top"):
        scheme_field(view, "Base classifier", Classifier)
    with beside_results(_Results(view), "Goal"):
        class_select(view)
        view.bound("positive", select("Rare label", shares, None))
        with box("line"):
            goals = list(dict.fromkeys([*_GOALS, view.settings["goal"]]))
            view.bound("goal", select("Measure", goals, None, new_value_mode="add-unique")).classes(
                "grow"
            )
            view.number("Seconds", "time").props["title"] = "A limit on the time; none if empty"
        hint("cost=1:10 says that a miss costs ten false alarms. Type your own, and press Enter.")
        start_and_stop(view, lambda: session.planner().advise(view.settings))


class _Results(Results):
    empty = "Press Start to try sampling, costs, thresholds and ensembles, and keep the best."

    def _classify(self, finding: Finding) -> None:
        self.session.workspace.settings.setdefault("classify", {})["scheme"] = finding["winner"]
        self.view.go("classify")

    def panes(self, entry: Entry, finding: Finding) -> Panes:
        def recipes() -> None:
            ranking(finding)
            with box("line"):
                button(
                    "Use the winner in Classify", partial(self._classify, finding), "arrow_forward"
                )
                hint("The winner's score is optimistic, as it was picked on these same folds.")

        return {"Ranking": recipes}

    def actions(self, entry: Entry, finding: Finding) -> dict[str, Action]:
        return {"Use the winner in Classify": partial(self._classify, finding)}
