"""What our long flags add to a classifier's run: a picture, probability tables and a page."""

from wekalike import limits
from wekalike.cli import progress
from wekalike.cli.classifier_run import Run
from wekalike.cli.general import provenance
from wekalike.core.atomic import write_text
from wekalike.core.diagram import Diagram
from wekalike.errors import OptionError


def check_extras(work: Run) -> None:
    """Refuse what cannot be done before anything is printed."""
    general, name = work.general, work.scheme.short_name()
    if general.plot:
        from wekalike.report.figures import check_picture_path

        check_picture_path(general.plot)
    if general.metrics is not None:
        from wekalike.evaluation.measure_text import listed_measures

        listed_measures(general.metrics)
        if not work.header.class_attribute.is_nominal:
            raise OptionError(
                "--metrics needs a nominal class. Leave it out, or choose one with -c."
            )
    if general.plot:
        _check_diagram(work.fitted.diagram(), name)
    if general.tables and work.fitted.tables_text() is None:
        raise OptionError(f"{name} has no probability tables for --tables. BayesNet has.")


def _check_diagram(diagram: Diagram | None, name: str) -> None:
    if diagram is None:
        raise OptionError(f"{name} has no tree or network for --plot to draw. Try --report FILE.")
    subject = f"The {diagram.shape}, which -g can print for Graphviz instead,"
    limits.PICTURE_NODES.check(len(diagram.nodes), subject)


def metrics_text(work: Run) -> str:
    """The table that `--metrics` prints."""
    from wekalike.evaluation.measure_text import listed_measures, measures_text

    table = measures_text(work.main.evaluation, listed_measures(work.general.metrics or "all"))
    return f"=== Measures ({work.mode}) ===\n\n{table}\n"


def write_extras(work: Run, args: list[str]) -> None:
    """Write the files of `--plot` and `--report`."""
    general = work.general
    if general.plot and (diagram := work.fitted.diagram()):
        from wekalike.report.drawing import draw_diagram
        from wekalike.report.figures import save_figure

        progress.note("Drawing")
        save_figure(draw_diagram(diagram), general.plot)
    if general.report:
        from wekalike.report.classifier_page import classifier_page

        outcome = work.main
        progress.note("Writing the report")
        text = classifier_page(
            _information(work, args), work.fitted, outcome.evaluation, outcome.data
        )
        write_text(general.report, [text])


def _information(work: Run, args: list[str]) -> dict[str, object]:
    general, header = work.general, work.header
    order = "in file order" if general.preserve_order else f"seed {general.seed}"
    modes = {
        "cross-validation": f"{general.fold_count}-fold cross-validation, {order}",
        "test split": f"{general.split or 0:g}% for training and the rest for testing, {order}",
        "test data": f"on {general.test}, {len(work.main.data)} rows",
        "training data": "on the training data, which flatters the model",
    }
    return {
        "Scheme": work.scheme,
        "Relation": header.relation,
        **({} if work.train is None else {"Training rows": len(work.train)}),
        "Attributes": len(header.attributes),
        "Class": header.class_attribute.name,
        "Test mode": modes[work.mode],
        **provenance(work.scheme, args),
    }
