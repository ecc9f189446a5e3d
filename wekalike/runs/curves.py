"""The run that cross-validates classifiers, and tabulates and draws their curves."""

from collections.abc import Iterator

import numpy as np

from wekalike.classifiers.imbalance.cost_sensitive import INVERSE_PRIOR, checked_costs
from wekalike.classifiers.imbalance.threshold import tuned_threshold
from wekalike.core import Classifier
from wekalike.data import Instances
from wekalike.data.tables import text_table
from wekalike.errors import OptionError
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.measure_text import figure_text
from wekalike.evaluation.measures import find_measure
from wekalike.evaluation.protocols import cross_validate
from wekalike.evaluation.ranking import known_curve
from wekalike.experiment.entries import labelled_schemes
from wekalike.monitor import report_progress
from wekalike.runs.base import Result
from wekalike.runs.options import command_option, schemes_option
from wekalike.runs.rare_class import RareClassRun

_THRESHOLDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_SUMMARY = ("auc", "auprc", "aucc", "brier")


class CurvesResult(Result):
    """The `evaluations` of the schemes, by label."""

    run: "CurvesRun"

    def __init__(self, run: "CurvesRun") -> None:
        super().__init__(run)
        self.schemes = labelled_schemes(run.schemes)
        self.data, self.positive, _ = run.read_data()
        self.costs = _costs(run.costs, self.data, self.positive)
        self.evaluations: dict[str, Evaluation] = {}
        for label, scheme in self.schemes.items():
            report_progress(f"Cross-validating {label}")
            self.evaluations[label] = cross_validate(scheme, self.data, run.folds, run.seed)

    def write_files(self) -> None:
        if self.run.plot:
            from wekalike.report.curves import curves_figure
            from wekalike.report.figures import save_figure

            save_figure(curves_figure(self.evaluations, self.positive), self.run.plot)

    def pieces(self) -> Iterator[str]:
        name = self.data.header.class_attribute.labels[self.positive]
        yield (
            f"Class '{name}', {self.run.folds}-fold "
            f"cross-validation. Cost is per row, with FP:FN = {self.costs}.\n"
        )
        for label, evaluation in self.evaluations.items():
            yield f"\n{label}: {_scheme_text(evaluation, self.positive, self.costs)}\n"
        yield "\nKey:\n"
        yield from (f"  {label}: {scheme}\n" for label, scheme in self.schemes.items())
        yield "\nA threshold picked from these rows looks better here than it will on new ones.\n"
        yield "ThresholdSelector picks one within each fold.\n"


class CurvesRun(RareClassRun[CurvesResult]):
    """Draw ROC, precision-recall, cost and reliability curves, and tabulate thresholds."""

    flag_order = ("-c", "--positive")

    schemes: tuple[str | Classifier, ...] = schemes_option()
    plot: str | None = command_option(
        "--plot FILE", "draw the curves to a .svg, .png or .pdf", None, file="write"
    )
    costs: str | None = command_option(
        "--costs --cost FP:FN", "such as 1:10 (default: inverse-prior)", None
    )
    folds: int = command_option("--folds -x N", "folds (default: 10)", 10)
    seed: int = command_option("--seed -s N", "seed of the folds (default: 1)", 1)

    def compute(self) -> CurvesResult:
        if not self.schemes:
            raise OptionError("Name at least one classifier with -B, as in -B NaiveBayes.")
        return CurvesResult(self)

    def words(self) -> list[str]:
        return ["curves", self.file_name, *self.flag_words()]


def _costs(text: str | None, data: Instances, positive: int) -> str:
    try:
        costs = checked_costs(text or INVERSE_PRIOR)
    except ValueError as error:
        raise OptionError(f"--costs {error}.") from None
    weights = data.class_weights()
    return f"1:{weights.sum() / weights[positive] - 1:.4g}" if costs == INVERSE_PRIOR else costs


def _scheme_text(evaluation: Evaluation, positive: int, costs: str) -> str:
    """The areas, and then the figures at some round thresholds and at the two best."""
    curve = known_curve(evaluation, positive)
    *_, f1, cost = shown = [
        *map(find_measure, ("precision", "recall", "fpr", "f1", f"cost={costs}"))
    ]
    points = [(threshold, "") for threshold in _THRESHOLDS]
    points += [(tuned_threshold(curve, f1)[0], "best f1")]
    points += [(tuned_threshold(curve, cost)[0], "least cost")]
    figures = np.array([measure.along(curve.counts) for measure in shown])
    rows = [["threshold", "precision", "recall", "fpr", "f1", "cost", ""]]
    for threshold, remark in sorted(points):
        place = np.searchsorted(curve.thresholds[:-1], threshold)
        rows.append([f"{threshold:.4f}", *map(figure_text, figures[:, place]), remark])
    areas = (f"{name} {figure_text(evaluation.measure(name, positive))}" for name in _SUMMARY)
    return f"{', '.join(areas)}\n{text_table(rows, left=(6,))}"
