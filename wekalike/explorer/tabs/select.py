"""Select attributes: an evaluator and a search, on all rows or on each fold."""

from functools import partial

from wekalike.attribute_selection.base import AttributeSearch, Evaluator, SubsetEvaluator
from wekalike.core import parse
from wekalike.explorer.findings import Finding
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import box, panel
from wekalike.explorer.widgets.options import beside_results, class_select, modes, scheme_field
from wekalike.explorer.widgets.ranking import ranking
from wekalike.explorer.widgets.results import Panes, Results, start_and_stop
from wekalike.explorer.workspace import Entry, Plan


def show(view: View) -> None:
    def plan() -> Plan:
        """Weka offers to change a search that the evaluator cannot go with. Here it is done."""
        of_subsets = isinstance(parse(view.settings["scheme"], Evaluator), SubsetEvaluator)
        ranks = parse(view.settings["search"], AttributeSearch).short_name() == "Ranker"
        if of_subsets == ranks:
            search.set(parse("BestFirst" if of_subsets else "Ranker"))
        return view.session.planner().select(view.settings)

    view.defaults(scheme="CfsSubsetEval", search="BestFirst", mode="all", folds=10, seed=1)
    with panel():
        with box("line top"):
            scheme_field(view, "Attribute Evaluator", Evaluator)
        with box("line top"):
            search = scheme_field(view, "Search Method", AttributeSearch, "search")
    with beside_results(_Results(view), "Attribute Selection Mode"):
        choices = {"all": "Use full training set", "folds": "Cross-validation"}
        modes(view, "Mode", choices, {"folds": partial(view.number, "Folds", "folds")})
        with box("line"):
            class_select(view).classes("grow")
            view.number("Seed", "seed")
        start_and_stop(view, plan)


class _Results(Results):
    empty = "Choose an evaluator and a search, and press Start."

    def panes(self, entry: Entry, finding: Finding) -> Panes:
        return {"Attributes": partial(ranking, finding)} if finding["table"] else {}
