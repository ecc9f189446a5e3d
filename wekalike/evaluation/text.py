"""Weka's text for an evaluation: the summary, the per-class table and the confusion matrix."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wekalike import limits
from wekalike.data import Floats
from wekalike.errors import OptionError, did_you_mean, warn
from wekalike.evaluation.counts import Counts, ratio
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.figures import SummaryFigures
from wekalike.javacompat import fixed, rounded

_COLUMNS = ("TP Rate", "FP Rate", "Precision", "Recall", "F-Measure", "MCC", "ROC Area", "PRC Area")
_LINES = (
    *("Correct", "Incorrect", "Kappa", "Total cost", "Average cost", "KB relative"),
    *("KB information", "Correlation", "Complexity 0", "Complexity scheme"),
    *("Complexity improvement", "MAE", "RMSE", "RAE", "RRSE", "Coverage", "Region size"),
)


@dataclass(frozen=True)
class Layout:
    """What a report shows. `hidden` holds the lower-case names that `-toggle` takes."""

    information: bool = False
    per_class: bool = True
    areas: bool = True
    hidden: frozenset[str] = frozenset({"coverage", "region size"})

    @property
    def shows_regions(self) -> bool:
        return not {"coverage", "region size"} <= self.hidden

    @property
    def needs_densities(self) -> bool:
        return self.information or self.shows_regions

    @property
    def shows_areas(self) -> bool:
        return self.areas and not {"roc area", "prc area"} <= self.hidden

    @classmethod
    def toggled(cls, names: str) -> frozenset[str]:
        """The default `hidden`, with these comma-separated names turned over."""
        known = [name.lower() for name in _LINES + _COLUMNS]
        chosen = {name.strip().lower() for name in names.split(",") if name.strip()}
        for name in chosen - set(known):
            hint = did_you_mean(name, known)
            raise OptionError(f"-toggle does not know '{name}'.{hint} Use: {', '.join(known)}.")
        return cls.hidden ^ chosen


_DEFAULT = Layout()


def report_text(evaluation: Evaluation, layout: Layout = _DEFAULT) -> str:
    """The summary and, for a nominal class, the two tables."""
    blocks = [summary_text(evaluation, layout)]
    if evaluation.is_nominal:
        if layout.per_class:
            blocks.append(class_details_text(evaluation, layout))
        blocks.append(confusion_text(evaluation))
    return "\n\n".join(blocks)


def summary_text(evaluation: Evaluation, layout: Layout = _DEFAULT) -> str:
    regions = layout.shows_regions
    figures = SummaryFigures.of(evaluation, information=layout.information, regions=regions)
    return figures_text(figures, layout)


def figures_text(figures: SummaryFigures, layout: Layout = _DEFAULT) -> str:
    lines = _summary_lines(figures)
    return "".join(f"{label:35}{text}\n" for key, label, text in lines if key not in layout.hidden)


def _number(value: float, unit: str = "") -> str:
    return fixed(value, 4, 12) + unit


def _summary_lines(f: SummaryFigures) -> Iterator[tuple[str, str, str]]:
    def share(weight: float) -> str:
        return _number(weight, "     ") + _number(float(ratio(100 * weight, f.total)), " %")

    if f.agreement:
        correct, incorrect, kappa = f.agreement
        yield "correct", "Correctly Classified Instances", share(correct)
        yield "incorrect", "Incorrectly Classified Instances", share(incorrect)
        yield "kappa", "Kappa statistic", _number(kappa)
    if f.total_cost is not None:
        yield "total cost", "Total Cost", _number(f.total_cost)
        yield "average cost", "Average Cost", _number(f.total_cost / f.total)
    if f.correlation is not None:
        yield "correlation", "Correlation coefficient", _number(f.correlation)
    if f.information:
        lines = list(_information_lines(f.total, f.total - f.unclassified, *f.information))
        # The first two, Kononenko and Bratko's, are about labels.
        yield from lines if f.agreement else lines[2:]
    yield from _error_lines(f)
    if f.unclassified > 1e-6:
        yield "", "UnClassified Instances", share(f.unclassified)
    yield "", "Total Number of Instances", _number(f.total)
    if f.ignored > 0:
        yield "", "Ignored Class Unknown Instances".ljust(43), _number(f.ignored)


def _information_lines(
    total: float, classified: float, score: float, prior: float, scheme: float
) -> Iterator[tuple[str, str, str]]:
    def bits(amount: float, weight: float = classified) -> str:
        return _number(amount, " bits") + _number(ratio(amount, weight), " bits/instance")

    relative = 100 * ratio(ratio(score, classified), prior / total)
    yield "kb relative", "K&B Relative Info Score", _number(relative, " %")
    yield "kb information", "K&B Information Score", bits(score)
    yield "complexity 0", "Class complexity | order 0", bits(prior, total)
    yield "complexity scheme", "Class complexity | scheme", bits(scheme)
    yield "complexity improvement", "Complexity improvement     (Sf)", bits(prior - scheme)


def _error_lines(f: SummaryFigures) -> Iterator[tuple[str, str, str]]:
    if f.errors:
        yield "mae", "Mean absolute error", _number(f.errors[0])
        yield "rmse", "Root mean squared error", _number(f.errors[1])
    if f.relative_errors:
        yield "rae", "Relative absolute error", _number(f.relative_errors[0], " %")
        yield "rrse", "Root relative squared error", _number(f.relative_errors[1], " %")
    if f.regions:
        yield "coverage", "Coverage of cases (0.95 level)", _number(f.regions[0], " %")
        yield "region size", "Mean rel. region size (0.95 level)", _number(f.regions[1], " %")


def _printed_mcc(evaluation: Evaluation) -> Floats:
    """Weka finds true negatives by subtraction, so rounding can turn an undefined MCC into 0."""
    (actual, predicted), counts = evaluation.class_totals(), evaluation.per_class
    fp = predicted - counts.tp
    tn = evaluation.classified - actual - fp
    with np.errstate(invalid="ignore"):
        return np.asarray(Counts(counts.tp, fp, counts.fn, tn).mcc)


def class_details(evaluation: Evaluation, areas: bool = True) -> dict[str, Floats]:
    """The columns of the per-class table, by heading."""
    counts, unknown = evaluation.per_class, np.full(evaluation.header.num_classes, np.nan)
    columns = (
        *(counts.recall, counts.false_positive_rate, counts.precision, counts.recall),
        *(counts.f_measure, _printed_mcc(evaluation)),
        *((evaluation.roc_areas, evaluation.prc_areas) if areas else (unknown, unknown)),
    )
    return dict(zip(_COLUMNS, columns, strict=True))


def class_details_text(evaluation: Evaluation, layout: Layout = _DEFAULT) -> str:
    details = class_details(evaluation, layout.shows_areas)
    shown = {name: column for name, column in details.items() if name.lower() not in layout.hidden}

    def line(start: str, cells: Sequence[str], end: str) -> str:
        padded = (
            cell.ljust(max(9, len(name) + 2)) for name, cell in zip(shown, cells, strict=True)
        )
        return f"{start:17}{''.join(padded)}{end}\n"

    def figures(values: Sequence[float]) -> list[str]:
        return ["?" if math.isnan(value) else rounded(value, 3) for value in values]

    lines = [line("", list(shown), "Class")]
    for index, label in enumerate(evaluation.header.class_attribute.labels):
        lines.append(line("", figures([column[index] for column in shown.values()]), label))
    averages = [evaluation.weighted_average(column) for column in shown.values()]
    lines.append(line("Weighted Avg.", figures(averages), ""))
    return "=== Detailed Accuracy By Class ===\n\n" + "".join(lines)


def class_letters(index: int) -> str:
    """a to z, then aa, ab and so on."""
    return ("" if index < 26 else class_letters(index // 26 - 1)) + chr(ord("a") + index % 26)


def confusion_text(evaluation: Evaluation) -> str:
    header, limit = evaluation.header, limits.SQUARED_LABELS
    if header.num_classes > limit.value:
        warn(
            f"The confusion matrix is left out, as the class '{header.class_attribute.name}' has "
            f"over {limit.value:,} labels. The environment variable {limit.variable} raises that."
        )
        return ""
    matrix, labels = evaluation.confusion_matrix, evaluation.header.class_attribute.labels
    fractional = bool((matrix - np.rint(matrix) >= 0.01).any())
    # Weka divides logarithms, so 1000 counts as less than three tens.
    digits = int(math.log(matrix.max()) / math.log(10) + 3 * fractional) if matrix.max() > 0 else 0
    width = 1 + max(digits, int(math.log(len(labels)) / math.log(26)))
    letters = [class_letters(index) for index in range(len(labels))]
    heads = (each.rjust(width - 3) + "   " if fractional else each.rjust(width) for each in letters)
    lines = [" " + " ".join(heads) + "   <-- classified as\n"]
    for row, letter, label in zip(matrix.tolist(), letters, labels, strict=True):
        cells = " ".join(fixed(cell, 2 * fractional, width) for cell in row)
        lines.append(f" {cells} | {letter.rjust(width)} = {label}\n")
    return "=== Confusion Matrix ===\n\n" + "".join(lines)


def margins_text(evaluation: Evaluation) -> str:
    """The cumulative margin distribution that `-r` prints."""
    margins, weights = evaluation.margins()
    bins = np.bincount(((margins + 1) / 2 * 500).astype(np.intp), weights, 501)
    running = bins.cumsum()
    return "".join(
        f"{fixed(i * 2 / 500 - 1, 3, 7)} {fixed(evaluation.percent(running[i]), 3, 7)}\n"
        for i in range(len(bins))
        if bins[i] != 0 or i == 0
    )
