"""What to say when a class is so rare that some test folds have none of its rows."""

from typing import cast

import numpy as np

from wekalike.data import Floats
from wekalike.errors import OptionError
from wekalike.evaluation.counts import Counts
from wekalike.evaluation.measures import Measure, find_measure
from wekalike.experiment.storing.layout import Layout
from wekalike.experiment.storing.tabulate import numbers
from wekalike.experiment.testing.metrics import COUNTS, Metric

_OF_WEKAS_COLUMN = {
    "F_measure": "f1",
    "IR_precision": "precision",
    "IR_recall": "recall",
    "True_positive_rate": "recall",
    "Matthews_correlation": "mcc",
}


def rare_fold_notes(layout: Layout, metric: Metric) -> list[str]:
    """Such folds pull a mean down, or hide false alarms. The counts of all folds do neither."""
    measure = _measure_of_counts(metric)
    if measure is None or not set(COUNTS) <= set(layout.table.header.names):
        return []
    notes, columns = [], [numbers(layout.table, name) for name in COUNTS]
    for d, name in enumerate(layout.datasets):
        counts = Counts(*(layout.matrix(column, d) for column in columns))
        lacking = (counts.tp + counts.fn == 0).any(axis=1)
        if not lacking.any():
            continue
        pooled = cast(Floats, measure.along(Counts(*(np.nansum(c, axis=0) for c in counts))))
        tested = ~np.isnan(counts.tp).all(axis=0)
        figures = (f"{layout.schemes[s]} {pooled[s]:.3f}" for s in np.flatnonzero(tested))
        notes.append(
            f"On {name}, {lacking.sum()} of {len(lacking)} test folds have no positive row, so "
            f"the mean of {metric.name} misleads. From the counts of all folds together it is: "
            f"{', '.join(figures)}. Use fewer folds."
        )
    return notes


def _measure_of_counts(metric: Metric) -> Measure | None:
    try:
        measure = find_measure(_OF_WEKAS_COLUMN.get(metric.name, metric.name))
    except OptionError:
        return None
    return measure if metric.per_class and measure.of_evaluation is None else None
