"""AddExpression, MathExpression and SubsetByExpression."""

import numpy as np

from wekalike.core import Capabilities, Filter, PassThrough, Transform, option
from wekalike.data import Attribute, Bools, Floats, Header, Instances, Ints, select_range
from wekalike.data.folded import folded_column
from wekalike.data.moments import running_moments
from wekalike.errors import DataError, first_few, warn
from wekalike.filters.attribute.base import ClassSparingFilter
from wekalike.filters.attribute.columns import recode, remake, splice
from wekalike.filters.expressions.evaluation import numbers, truths
from wekalike.filters.expressions.syntax import expression_option, steps_of
from wekalike.filters.ranges import range_option
from wekalike.javacompat import ordered_sum

_FIGURES = ("MIN", "MAX", "MEAN", "SD", "COUNT", "SUM", "SUMSQUARED")
# Weka's default for -N, which stands for the text of the expression.
_UNNAMED = "expression"
_NO_COLUMNS = Header("", ())


class AppendResult(Transform):
    expression: str
    name: str

    def apply(self, data: Instances) -> Instances:
        block = [Attribute(self.name)], numbers(self.expression, data)[:, None]
        return splice(data, {len(data.attributes): block})


class AddExpression(Filter, name="weka.filters.unsupervised.attribute.AddExpression"):
    """Append a numeric attribute that is worked out from the others, called a1, a2 and so on.

    The result is missing where a value that it needs is missing.
    """

    row_by_row = True

    expression: str = expression_option("The formula, such as log(a1+1)/a3.", "a1^2")
    attribute_name: str = option(
        "-N", "The name of the new attribute; else the formula.", default=_UNNAMED, gui="name"
    )

    def build(self, data: Instances) -> tuple[AppendResult, Instances]:
        name = self.expression if self.attribute_name == _UNNAMED else self.attribute_name
        if name in data.header.names:
            raise DataError(f"There is already an attribute named '{name}'. Give another with -N.")
        transform = AppendResult(self.expression, name)
        return transform, transform.apply(data)


class Recalculate(Transform):
    """Row i of `figures` describes column `columns[i]` of the first batch; see `_FIGURES`."""

    expression: str
    columns: Ints
    figures: Floats

    def apply(self, data: Instances) -> Instances:
        figures = dict(zip(self.columns.tolist(), self.figures, strict=True))
        lost: dict[str, None] = {}

        def results(j: int, column: Floats, rows: Instances | None = None) -> Floats:
            given = {"A": column, **dict(zip(_FIGURES, figures[j], strict=True))}
            rows = Instances(_NO_COLUMNS, np.empty((len(column), 0))) if rows is None else rows
            values, known = numbers(self.expression, rows, given), ~np.isnan(column)
            if not (finite := np.isfinite(values))[known].all():
                lost[data.header.names[j]] = None
            return np.where(finite & known, values, np.nan)

        attributes = {j: data.attributes[j] for j in figures}
        read = {step.subject for step in steps_of(self.expression) if step.action == "variable"}
        if read <= {"A", *_FIGURES}:
            output = recode(data, attributes, results)
        else:
            output = remake(data, attributes, lambda j: results(j, data.column(j), data))
        if lost:
            names = first_few(list(lost), 3)
            warn(f"MathExpression made missing what has no finite result, in {names}.")
        return output


class MathExpression(ClassSparingFilter, name="weka.filters.unsupervised.attribute.MathExpression"):
    """Replace each value A of the numeric attributes by the result of a formula.

    MIN, MAX, MEAN, SD, COUNT, SUM and SUMSQUARED describe its attribute in the first batch, and
    A1, A2 and so on are the values in its row. A result that is not finite is missing.
    """

    expression: str = expression_option("The formula.", "(A-MIN)/(MAX-MIN)")
    invert_selection: bool = option("-V", "Change only the attributes in -R.", default=False)
    ignore_range: str = range_option("-R", "Attributes to leave alone", default="", always=False)

    def build(self, data: Instances) -> tuple[Recalculate, Instances]:
        header = data.header
        chosen = select_range(self.ignore_range, header.names, invert=not self.invert_selection)
        open_ = sorted({*chosen} & {*self.open_columns(header)})
        columns = [j for j in open_ if header.attributes[j].is_numeric]
        figures = np.array([_figures(*folded_column(data, j)[:2]) for j in columns])
        transform = Recalculate(self.expression, np.array(columns, dtype=np.intp), figures)
        return transform, transform.apply(data)


def _figures(column: Floats, weights: Floats) -> list[float]:
    """Weka adds up the distinct values in rising order, which sets the last bit of the mean."""
    known = ~np.isnan(column)
    values, places = np.unique(column[known], return_inverse=True)
    if not len(values):
        return [np.nan] * 4 + [0.0] * 3
    totals = np.bincount(places, weights[known]).astype(float)
    with np.errstate(all="ignore"):
        means, variances = running_moments(values[:, None], totals)
        sums = [ordered_sum(each) for each in (totals, values * totals, values * values * totals)]
        return [values[0], values[-1], means[0], np.sqrt(variances[0]), *sums]


class KeepMatches(Transform):
    expression: str

    def keeps(self, data: Instances) -> Bools:
        return truths(self.expression, data)

    def apply(self, data: Instances) -> Instances:
        return data.take(self.keeps(data))


class SubsetByExpression(Filter, name="weka.filters.unsupervised.instance.SubsetByExpression"):
    """Keep the rows that meet a condition on ATT1, ATT2 and so on, and on CLASS."""

    row_by_row = True
    capabilities = Capabilities.everything(resamples=True)

    expression: str = expression_option(
        "The condition, such as (CLASS is 'yes') and (ATT3 > 2).", "true"
    )
    filter_after_first_batch: bool = option(
        "-F", "Also remove rows of later batches, such as test rows.", default=False
    )

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        matches = KeepMatches(self.expression)
        return matches if self.filter_after_first_batch else PassThrough(), matches.apply(data)
