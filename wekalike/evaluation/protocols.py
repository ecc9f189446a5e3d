"""The ways to test a classifier: on a test set, by cross-validation, or on a percentage split."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from wekalike.core import Classifier, Fitted, parse
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Instances, Ints, SparseCells, cross_validation_rows
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.leaks import warn_if_oversampled
from wekalike.javacompat import Random, java_round, ordered_sum

Split = tuple[Ints, Ints]

_LARGE_CORPUS = 10_000_000
_CELLS_AT_ONCE = 12_000_000


def class_prior(data: Instances) -> Floats:
    """Laplace-smoothed class shares, or the mean of a numeric class."""
    if data.header.class_attribute.is_nominal:
        counts = data.class_weights() + 1
        return counts / float(counts.sum())
    known = ~np.isnan(data.class_values)
    weight = ordered_sum(data.weights[known])
    total = ordered_sum((data.class_values * data.weights)[known])
    return np.array([total / weight if weight > 0 else 0.0])


def evaluate(
    fitted: Fitted, test: Instances, train: Instances | None = None, *, densities: bool = False
) -> Evaluation:
    """Test a model. The relative errors and information scores need its training data.

    With `densities`, a numeric class gets information scores and regions too, if the model can
    give them.
    """
    test = fitted.aligned(test)
    distribution = fitted.distribution(test)
    judged = None
    if densities and not fitted.header.class_attribute.is_nominal:
        from wekalike.evaluation.densities import forecasts

        judged = forecasts(fitted.model, test, test if train is None else fitted.aligned(train))
    return Evaluation(
        header=fitted.header,
        actual=test.column(fitted.header.class_column),
        distribution=distribution,
        weights=test.weights,
        rows=np.arange(len(test)),
        fold=np.zeros(len(test), dtype=np.intp),
        priors=None if train is None else class_prior(fitted.aligned(train))[None],
        forecasts=judged,
    )


def evaluate_splits(
    scheme: Classifier,
    data: Instances,
    splits: list[Split],
    observe: Callable[[int, Fitted], None] | None = None,
    *,
    densities: bool = False,
) -> Evaluation:
    """Train and test on each pair of row lists, and pool the predictions.

    `observe` is shown each split's number and model, from whichever thread built it.
    """

    def run(number: int) -> Evaluation:
        train_rows, test_rows = splits[number]
        train = data.take(train_rows)
        fitted = scheme.fit(train)
        if observe:
            observe(number, fitted)
        tested = evaluate(fitted, data.take(test_rows), train, densities=densities)
        return replace(tested, rows=test_rows)

    return Evaluation.pooled(parallel_map(run, range(len(splits)), at_once=_splits_at_once(data)))


def evaluate_each(
    schemes: Sequence[Classifier], data: Instances, splits: list[Split]
) -> list[Evaluation]:
    """`evaluate_splits` for several schemes, which share what is derived from a split's rows."""

    def run(split: Split) -> list[Evaluation]:
        train, test = map(data.take, split)
        results = parallel_map(lambda scheme: evaluate(scheme.fit(train), test, train), schemes)
        return [replace(each, rows=split[1]) for each in results]

    parts = parallel_map(run, splits, at_once=_splits_at_once(data))
    return [Evaluation.pooled(list(each)) for each in zip(*parts, strict=True)]


def _splits_at_once(data: Instances) -> int:
    """Each split in progress holds copies of the data, which many cores would multiply."""
    strings = (attribute for attribute in data.attributes if attribute.type == "string")
    if sum(sum(map(len, attribute.labels)) for attribute in strings) > _LARGE_CORPUS:
        # Words are counted under Python's lock, so a second thread would save no time.
        return 1
    cells = data.cells.values if isinstance(data.cells, SparseCells) else data.cells
    return max(2, _CELLS_AT_ONCE // max(cells.size, 1))


def fold_splits(data: Instances, folds: int, seed: int | None) -> list[Split]:
    """The folds of Weka's `-x folds -s seed`; with no seed, stratified in file order."""
    return list(cross_validation_rows(data, folds, None if seed is None else Random(seed)))


def percentage_rows(data: Instances, percent: float, seed: int | None) -> Split:
    """The rows of Weka's `-split-percentage`; with no seed, of `-preserve-order`."""
    if not 0 < percent < 100:
        raise OptionError(f"The split percentage must lie between 0 and 100, not {percent:g}.")
    order = np.arange(len(data)) if seed is None else Random(seed).permutation(len(data))
    cut = java_round(len(data) * percent / 100)
    if cut == len(data):
        raise DataError(f"{percent:g}% of {len(data)} rows leaves none to test. Use less.")
    return order[:cut], order[cut:]


def cross_validate(
    scheme: Classifier | str, data: Instances, folds: int = 10, seed: int | None = 1
) -> Evaluation:
    """Weka's stratified cross-validation. `seed=None` does not shuffle the rows."""
    scheme = _classifier(scheme)
    warn_if_oversampled(data.header, scheme)
    return evaluate_splits(scheme, data, fold_splits(data, folds, seed))


def percentage_split(
    scheme: Classifier | str, data: Instances, percent: float = 66, seed: int | None = 1
) -> Evaluation:
    """Train on a percentage of the rows and test on the rest. `seed=None` does not shuffle."""
    scheme = _classifier(scheme)
    warn_if_oversampled(data.header, scheme)
    return evaluate_splits(scheme, data, [percentage_rows(data, percent, seed)])


def _classifier(scheme: Classifier | str) -> Classifier:
    return parse(scheme, Classifier) if isinstance(scheme, str) else scheme
