"""The table that `--metrics` adds to a classifier's report."""

import math

from wekalike.data.tables import text_table
from wekalike.errors import OptionError
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.measures import Measure, find_measure, measures


def listed_measures(text: str) -> list[Measure]:
    """The measures of a list such as `f1,auc` or `all,cost=1:10`."""
    names = [name.strip() for name in text.split(",") if name.strip()]
    if not names:
        raise OptionError("--metrics needs all, or names such as f1,auc.")
    groups = (measures(installed=True) if n.lower() == "all" else [find_measure(n)] for n in names)
    return list({measure.name: measure for group in groups for measure in group}.values())


def figure_text(value: float, decimals: int = 4) -> str:
    return "?" if math.isnan(value) else f"{value:.{decimals}f}"


def measures_text(evaluation: Evaluation, chosen: list[Measure]) -> str:
    """A row for each measure, and a column for each class taken as the positive one."""
    labels = evaluation.header.class_attribute.labels
    rows = [["Positive class:", *labels, "Better"]]
    for measure in chosen:
        figures = (figure_text(measure.of(evaluation, label)) for label in range(len(labels)))
        rows.append([measure.name, *figures, "high" if measure.higher_is_better else "low"])
    return text_table(rows, left=(0, len(labels) + 1))
