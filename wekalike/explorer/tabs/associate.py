"""Associate: rules, as Weka's text, a sortable table and a picture."""

from wekalike.associations.base import Associator
from wekalike.explorer.charts.figures import rules_chart
from wekalike.explorer.findings import Finding
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import box, chart, panel, table
from wekalike.explorer.widgets.options import beside_results, scheme_field
from wekalike.explorer.widgets.results import Panes, Results, start_and_stop
from wekalike.explorer.workspace import Entry


def show(view: View) -> None:
    view.defaults(scheme="Apriori")
    with panel(), box("line top"):
        scheme_field(view, "Associator", Associator)
    with beside_results(_Results(view), ""):
        start_and_stop(view, lambda: view.session.planner().associate(view.settings))


class _Results(Results):
    empty = "Press Start to find rules. Numbers need the Discretize filter first."

    def panes(self, entry: Entry, finding: Finding) -> Panes:
        head, rows = finding["head"], finding["table"]

        def rules() -> None:
            table(head, rows, "Rules").classes("fill")

        def picture() -> None:
            chart(rules_chart(head, rows), "Support and confidence of the rules")

        return {"Rules": rules, "Picture": picture} if rows else {}
