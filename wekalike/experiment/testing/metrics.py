"""Finding what a comparison is about: one of Weka's columns, or a measure by name."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wekalike.data import Floats, Instances
from wekalike.errors import OptionError, did_you_mean
from wekalike.evaluation.counts import Counts
from wekalike.evaluation.measures import Measure, find_measure, measures
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.tabulate import numbers

_SHORT_NAMES = {
    "mae": "Mean_absolute_error",
    "rmse": "Root_mean_squared_error",
    "rae": "Relative_absolute_error",
    "rrse": "Root_relative_squared_error",
    "correlation": "Correlation_coefficient",
    "kappa": "Kappa_statistic",
}
# Measures that a file written by Weka holds under another name, and the factor to apply.
_IN_WEKA = {
    "accuracy": ("Percent_correct", 0.01),
    "auc": ("Area_under_ROC", 1.0),
    "auprc": ("Area_under_PRC", 1.0),
}
COUNTS = ("Num_true_positives", "Num_false_positives", "Num_false_negatives", "Num_true_negatives")


class Metric(NamedTuple):
    name: str
    higher_is_better: bool
    per_class: bool
    values: Floats


def default_metric(table: Instances) -> str:
    usual = ("Average_cost", "Percent_correct", "Log_likelihood")
    return next((name for name in usual if name in table.header.names), "Root_mean_squared_error")


def measures_to_compute(asked: Iterable[str], *, nominal: bool) -> tuple[str, ...]:
    """The built-in measures and those asked for. An unknown name is refused before any work."""
    names = [measure.name for measure in measures()] if nominal else []
    wekas = columns.CLASSIFICATION if nominal else columns.REGRESSION
    for name in [asked] if isinstance(asked, str) else asked:
        if _column(name, wekas) is None and not _of_model(name):
            if not nominal:
                raise _not_numeric(name, wekas)
            names.append(_measure(name, wekas).name)
    return tuple(dict.fromkeys(names))


def find_metric(table: Instances, name: str) -> Metric:
    """The values of a metric in a result table, worked out from other columns if it lacks them."""
    held = [a.name for a in table.attributes if a.is_numeric and a.name not in columns.TEXTS]
    column = _column(name, held)
    if column and (column in columns.FIGURES or _of_model(column)):
        direction = columns.higher_is_better(column)
        return Metric(column, direction, column in columns.PER_CLASS, numbers(table, column))
    if "Correlation_coefficient" in held and "Percent_correct" not in held:
        raise _not_numeric(name, held)
    measure = _measure(name, held)
    stored, derived = numbers(table, measure.name), _derived(table, measure, held)
    if derived is None and measure.name not in held:
        raise OptionError(
            f"The results do not hold {measure.name}, and it cannot be worked out from their "
            f"counts. Run the experiment again with --metric {measure.name}."
        )
    values = stored if derived is None else np.where(np.isnan(stored), derived, stored)
    per_class = measure.name not in ("accuracy", "cost", "log_loss")
    return Metric(measure.name, measure.higher_is_better, per_class, values)


def _derived(table: Instances, measure: Measure, held: list[str]) -> Floats | None:
    column, factor = _IN_WEKA.get(measure.name, ("", 1.0))
    if column in held:
        return (numbers(table, column) * factor).round(6)
    if measure.of_evaluation is None and set(COUNTS) <= set(held):
        counts = Counts(*(numbers(table, each) for each in COUNTS))
        return np.where(np.isnan(counts.tp), np.nan, measure.along(counts)).round(6)
    return None


def _of_model(name: str) -> bool:
    """Whether this is a figure that a model reports, such as `measureTreeSize`."""
    return bool(re.match("measure[A-Z]", name))


def _column(name: str, known: Sequence[str]) -> str | None:
    plain = re.sub(r"[ -]", "_", name.strip().lower())
    wanted = {plain, _SHORT_NAMES.get(plain, "").lower()}
    return name if name in known else next((n for n in known if n.lower() in wanted), None)


def _measure(name: str, known: Sequence[str]) -> Measure:
    try:
        return find_measure(name)
    except OptionError:
        if name in known:
            raise OptionError(
                f"Cannot tell whether {name} is better high or low. Load its plugin."
            ) from None
        if hint := did_you_mean(name, [*known, *(each.name for each in measures())]):
            raise OptionError(f"There is no measure named '{name}'.{hint}") from None
        raise


def _not_numeric(name: str, known: Sequence[str]) -> OptionError:
    hint = did_you_mean(name, known) or " Choose from: rmse, mae, rae, rrse, correlation."
    return OptionError(f"There is no measure named '{name}' for a numeric class.{hint}")
