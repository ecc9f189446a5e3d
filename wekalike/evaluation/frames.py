"""An evaluation as data frames, and as HTML in a notebook."""

from html import escape
from typing import TYPE_CHECKING

from wekalike._imports import require
from wekalike.data import Floats
from wekalike.data.arrays import as_codes
from wekalike.data.markup import html_table
from wekalike.evaluation.evaluation import Evaluation
from wekalike.javacompat import fixed

if TYPE_CHECKING:
    import pandas as pd


def class_figures(evaluation: Evaluation) -> dict[str, Floats]:
    """The columns of Weka's table by class."""
    counts = evaluation.per_class
    return {
        "recall": counts.recall,
        "fpr": counts.false_positive_rate,
        "precision": counts.precision,
        "f1": counts.f_measure,
        "mcc": counts.mcc,
        "auc": evaluation.roc_areas,
        "prc": evaluation.prc_areas,
    }


def class_frame(evaluation: Evaluation) -> "pd.DataFrame":
    labels = evaluation.header.class_attribute.labels
    return require("pandas", "pandas").DataFrame(class_figures(evaluation), list(labels))


def confusion_frame(evaluation: Evaluation) -> "pd.DataFrame":
    labels = list(evaluation.header.class_attribute.labels)
    frame = require("pandas", "pandas").DataFrame(evaluation.confusion_matrix, labels, labels)
    return frame.rename_axis(index="actual", columns="predicted")


def predictions_frame(evaluation: Evaluation) -> "pd.DataFrame":
    pandas, labels = require("pandas", "pandas"), evaluation.header.class_attribute.labels
    columns = {"actual": evaluation.actual, "predicted": evaluation.predicted}
    if evaluation.is_nominal:
        codes = {name: as_codes(cells) for name, cells in columns.items()}
        columns = {name: pandas.Categorical.from_codes(codes[name], labels) for name in codes}
        columns |= {f"p({label})": evaluation.distribution[:, c] for c, label in enumerate(labels)}
    frame = pandas.DataFrame({**columns, "fold": evaluation.fold, "weight": evaluation.weights})
    return frame.set_axis(evaluation.rows).rename_axis("row").sort_index()


def notebook_html(evaluation: Evaluation) -> str:
    summary = f"<pre>{escape(evaluation.summary())}</pre>"
    if not evaluation.is_nominal:
        return summary
    labels, figures = evaluation.header.class_attribute.labels, class_figures(evaluation)
    by_class = (
        [label, *(f"{each[c]:.3f}" for each in figures.values())] for c, label in enumerate(labels)
    )
    counts = (
        [label, *(fixed(n, 2) for n in evaluation.confusion_matrix[c])]
        for c, label in enumerate(labels)
    )
    return (
        summary
        + html_table(["", *figures], by_class, "By class")
        + html_table(["", *labels], counts, "Actual (rows) and predicted (columns)")
    )
