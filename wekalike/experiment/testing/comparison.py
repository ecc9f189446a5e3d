"""One metric of an experiment, with each scheme tested against a baseline."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from wekalike._imports import require
from wekalike.data import Bools, Floats, Ints
from wekalike.errors import DataError, OptionError, first_few
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.layout import Layout
from wekalike.experiment.testing.metrics import Metric
from wekalike.experiment.testing.ranking import Ranking
from wekalike.experiment.testing.rare_folds import rare_fold_notes
from wekalike.experiment.testing.statistics import (
    bayesian_t_test,
    mean_and_deviation,
    paired_t_test,
)

if TYPE_CHECKING:
    import pandas as pd

TESTS = ("corrected", "paired", "bayesian", "friedman")
_FEW_PAIRS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """A table of significance tests. Its arrays have a row a data set and a column a scheme.

    Attributes:
        metric: What is compared.
        higher_is_better: Its direction.
        test: `corrected`, `paired`, `bayesian` or `friedman`.
        alpha: The level of significance; the Bayesian test asks for a probability of 1 - alpha.
        rope: For the Bayesian test, the largest difference that counts as none.
        datasets: The names of the rows.
        schemes: The labels of the columns.
        specs: Each scheme's full name and options.
        positive: Each data set's positive class, if the metric describes one class.
        baseline: The baseline's column.
        scores: For each data set, a matrix with a row for each fold of each run.
        mean: The mean over the folds that have a value.
        deviation: Their sample standard deviation.
        failed: Where the scheme failed, and so has no figures.
        t: The t statistic of the scheme minus the baseline.
        p: Its two-sided p value.
        probabilities: For the Bayesian test, along a third axis: better, equivalent, worse.
        outcome: 1 where the scheme is significantly better than the baseline, -1 worse, else 0.
        ranking: For Friedman's test, the comparison across data sets.
        notes: Sentences on what limits the table's meaning.
    """

    metric: str
    higher_is_better: bool
    test: str
    alpha: float
    rope: float | None
    datasets: tuple[str, ...]
    schemes: tuple[str, ...]
    specs: tuple[str, ...]
    positive: tuple[str | None, ...]
    baseline: int
    scores: tuple[Floats, ...]
    mean: Floats
    deviation: Floats
    failed: Bools
    t: Floats
    p: Floats
    probabilities: Floats | None
    outcome: Ints
    ranking: Ranking | None = None
    notes: tuple[str, ...] = ()

    @property
    def _complete(self) -> tuple[Bools, Bools]:
        """The schemes that have any result, and the data sets on which all of those have one."""
        known = ~np.isnan(self.mean)
        schemes = np.asarray(known.any(axis=0))
        return np.asarray(known[:, schemes].all(axis=1)), schemes

    @property
    def average(self) -> Floats:
        """Each scheme's mean over the data sets on which the others have a result too."""
        rows = self.mean[self._complete[0]]
        return np.asarray(rows.mean(axis=0)) if len(rows) else np.full(len(self.schemes), np.nan)

    @property
    def tallies(self) -> Ints:
        """Each scheme's wins, ties and losses against the baseline, on the data sets tested."""
        tested = ~np.isnan(self.p)
        return np.array([(tested & (self.outcome == side)).sum(axis=0) for side in (1, 0, -1)]).T

    def rank(self) -> Ranking:
        """Rank the schemes across data sets, whatever the table's own test is."""
        rows, schemes = self._complete
        if schemes.sum() < 2 or not rows.any():
            raise DataError(
                f"Ranking needs two schemes with values of {self.metric} on the same data sets."
            )
        labels = tuple(self.schemes[s] for s in np.flatnonzero(schemes))
        means = self.mean[rows][:, schemes]
        return Ranking.of(labels, means if self.higher_is_better else -means, self.alpha)

    def records(self) -> list[dict[str, Any]]:
        """The figures of each data set and scheme."""
        figures = {"mean": self.mean, "deviation": self.deviation, "t": self.t, "p": self.p}
        if self.probabilities is not None:
            names = ("p_better", "p_equivalent", "p_worse")
            figures |= dict(zip(names, np.moveaxis(self.probabilities, 2, 0), strict=True))
        return [
            {"metric": self.metric, "dataset": dataset, "scheme": scheme}
            | {"n": int(np.isfinite(self.scores[d][:, s]).sum())}
            | {name: float(values[d, s]) for name, values in figures.items()}
            | {"verdict": self.verdict(d, s)}
            for d, dataset in enumerate(self.datasets)
            for s, scheme in enumerate(self.schemes)
        ]

    def verdict(self, dataset: int, scheme: int) -> str:
        """One of: failed, baseline, untested, better, worse, equivalent, tie."""
        cell = dataset, scheme
        if self.failed[cell] or scheme == self.baseline:
            return "failed" if self.failed[cell] else "baseline"
        if np.isnan(self.p[cell]):
            return "untested"
        if self.probabilities is not None and self.probabilities[cell][1] >= 1 - self.alpha:
            return "equivalent"
        return ("tie", "better", "worse")[int(self.outcome[cell])]

    def to_frame(self) -> "pd.DataFrame":
        """The `records` as a pandas data frame."""
        frame: pd.DataFrame = require("pandas", "pandas").DataFrame(self.records())
        return frame

    def to_text(self, format: str = "table") -> str:
        """The table as `table` (plain text), `csv`, `markdown`, `latex` or `html`."""
        from wekalike.experiment.tables.formats import render

        return render([self], format)

    def __str__(self) -> str:
        return self.to_text().rstrip("\n")

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self.to_text("html")


def check_test(test: str, alpha: float, rope: float | None) -> None:
    if test not in TESTS:
        raise OptionError(f"There is no test named '{test}'. Choose from: {', '.join(TESTS)}.")
    if not 0 < alpha < 0.5 + 1e-9:
        raise OptionError(f"Alpha must be above 0 and at most 0.5, such as 0.05, not {alpha:g}.")
    if rope is not None and test != "bayesian":
        raise OptionError("Only the Bayesian test has a rope. Add --test bayesian.")
    if rope is not None and not 0 <= rope < np.inf:
        raise OptionError(f"The rope must be 0 or more, not {rope:g}.")


def compare(
    layout: Layout, metric: Metric, baseline: int, test: str, alpha: float, rope: float | None
) -> Comparison:
    check_test(test, alpha, rope)
    shape = len(layout.datasets), len(layout.schemes)
    failed = np.zeros(shape, dtype=bool)
    for cell in layout.failures:
        failed[cell] = True
    scores = tuple(_scores(layout, metric, d, failed[d]) for d in range(shape[0]))
    moments = np.array([[mean_and_deviation(c[~np.isnan(c)]) for c in each.T] for each in scores])
    rope = _default_rope(metric, layout) if test == "bayesian" and rope is None else rope
    tests = np.array([_tests(layout, d, m, baseline, test, rope) for d, m in enumerate(scores)])
    t, p, chances = tests[..., 0], tests[..., 1], tests[..., 2:]
    sign = 1 if metric.higher_is_better else -1
    higher, lower = (p <= alpha) & (t > 0), (p <= alpha) & (t < 0)
    if rope is not None:
        higher, lower = chances[..., 0] > 1 - alpha, chances[..., 2] > 1 - alpha
    result = Comparison(
        metric=metric.name,
        higher_is_better=metric.higher_is_better,
        test=test,
        alpha=alpha,
        rope=rope,
        datasets=tuple(layout.datasets),
        schemes=tuple(layout.schemes),
        specs=tuple(layout.specs),
        positive=_positive(layout, metric),
        baseline=baseline,
        scores=scores,
        mean=moments[..., 0],
        deviation=moments[..., 1],
        failed=failed,
        t=t,
        p=p,
        probabilities=None if rope is None else chances[..., ::sign],
        outcome=sign * (higher.astype(np.intp) - lower),
    )
    notes = _gaps(result) + rare_fold_notes(layout, metric)
    if metric.per_class and layout.has_wekas_rows:
        notes.append(f"In Weka's results {metric.name} describes the class of -C, or the first.")
    if test != "friedman":
        return replace(result, notes=(*notes, *_cautions(result, layout)))
    try:
        ranking = result.rank()
    except DataError as error:
        return replace(result, notes=(*notes, str(error)))
    return replace(result, ranking=ranking, notes=(*notes, *ranking_cautions(ranking)))


def _scores(layout: Layout, metric: Metric, dataset: int, failed: Bools) -> Floats:
    layout.check_paired(dataset)
    return np.where(failed, np.nan, layout.matrix(metric.values, dataset))


def _tests(
    layout: Layout, dataset: int, scores: Floats, baseline: int, test: str, rope: float | None
) -> Floats:
    """For each scheme: t, p, and the Bayesian test's three probabilities."""
    figures = np.full((scores.shape[1], 5), np.nan)
    share = 0.0 if test == "paired" else layout.test_share(dataset, baseline)
    for scheme, differences in enumerate(scores.T - scores[:, baseline]):
        if scheme != baseline and test != "friedman":
            paired = differences[~np.isnan(differences)]
            figures[scheme, :2] = paired_t_test(paired, share)
            figures[scheme, 2:] = np.nan if rope is None else bayesian_t_test(paired, share, rope)
    return figures


def _positive(layout: Layout, metric: Metric) -> tuple[str | None, ...]:
    labels = (layout.texts(columns.POSITIVE, d) for d in range(len(layout.datasets)))
    return tuple(each[0] if each else None for each in labels) if metric.per_class else ()


def _default_rope(metric: Metric, layout: Layout) -> float:
    """One point in a hundred. A figure in other units has no such natural size."""
    if metric.name.startswith(("Percent_", "Relative_", "Root_relative_")):
        return 1.0
    in_class_units = "error" in metric.name and "Percent_correct" not in layout.table.header.names
    return (
        0.0 if in_class_units or "Time" in metric.name or (abs(metric.values) > 1).any() else 0.01
    )


def _gaps(result: Comparison) -> list[str]:
    notes = []
    known = [np.isfinite(matrix) for matrix in result.scores]
    if not any(each.any() for each in known):
        return [f"No fold has a value for {result.metric}."]
    uneven = [(~k.all(axis=0) & ~f).any() for k, f in zip(known, result.failed, strict=True)]
    if names := [name for name, gap in zip(result.datasets, uneven, strict=True) if gap]:
        notes.append(
            f"Folds with no value for {result.metric} are left out on {first_few(names, 3)}."
        )
    complete = result._complete[0]
    if len(complete) > 1 and not complete.all():
        left = [name for name, kept in zip(result.datasets, complete, strict=True) if not kept]
        notes.append(
            f"Averages and ranks leave out {first_few(left, 3)}, where a scheme has no result."
        )
    return notes


def _cautions(result: Comparison, layout: Layout) -> list[str]:
    if len(result.schemes) < 2:
        return []
    notes, few, repeated = [], [], []
    for d, name in enumerate(result.datasets):
        known = np.isfinite(result.scores[d])
        pairs = (known & known[:, [result.baseline]]).sum(axis=0)
        if ((pairs > 0) & (pairs < _FEW_PAIRS)).any():
            few.append(name)
        in_order = any("file order" in text for text in layout.texts(columns.PROTOCOL, d))
        if in_order and len(layout.texts(columns.RUN, d)) > 1:
            repeated.append(name)
    if few:
        notes.append(
            f"Too few folds for the test to mean much on {first_few(few, 3)}: it has fewer than "
            f"{_FEW_PAIRS} pairs of results. Use more runs or folds."
        )
    if repeated:
        notes.append("Without shuffling all runs have the same folds, so the test overstates.")
    if result.rope == 0:
        notes.append("With a rope of 0 no two schemes are equivalent. Set one with --rope.")
    if result.test != "paired" and not layout.has_sizes:
        notes.append(
            f"The results lack {columns.TRAINING_SIZE} or {columns.TESTING_SIZE}, so the test is "
            "not corrected for overlapping folds, and finds too many differences."
        )
    if result.test == "paired":
        notes.append("Training sets overlap, so the uncorrected test finds too many differences.")
    return notes


def ranking_cautions(ranking: Ranking) -> list[str]:
    if ranking.datasets >= ranking.datasets_needed:
        return []
    return [
        f"Too few data sets for the test to mean anything: among {len(ranking.schemes)} schemes no "
        f"pair can differ at {ranking.alpha:g} on fewer than {ranking.datasets_needed}, and there "
        f"{'is' if ranking.datasets == 1 else 'are'} {ranking.datasets}."
    ]
