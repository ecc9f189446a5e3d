"""CVParameterSelection: a search of a grid of numeric options by cross-validation."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from wekalike import limits
from wekalike.core import Capabilities, Classifier, Record, Seeded, WrapperModel, nested, option
from wekalike.core.words import Words, join_options
from wekalike.data import Header, Instances, fold_rows, stratified_order
from wekalike.errors import OptionError
from wekalike.evaluation.protocols import evaluate_splits
from wekalike.javacompat import Random, java_double, parse_double


class _Axis(NamedTuple):
    """One `-P`. `high` is a number, or A or I until the data is known."""

    name: str
    low: float
    high: float | str
    steps: float
    rounds: bool

    @classmethod
    def parse(cls, text: str) -> "_Axis":
        words = text.split()
        rounds = len(words) == 5 and words[4].upper() == "R"
        try:
            name, low, high, steps = words[:4] if rounds else words
            top = high.upper() if high.upper() in ("A", "I") else parse_double(high)
            axis = cls(name.removeprefix("-"), parse_double(low), top, parse_double(steps), rounds)
        except ValueError:
            raise ValueError(
                f'must be "FLAG LOW HIGH STEPS", such as "C 0.1 0.5 5", not "{text}"'
            ) from None
        if not all(math.isfinite(each) for each in axis[1:4] if isinstance(each, float)):
            raise ValueError(f'must have finite numbers, unlike "{text}"')
        if axis.steps < 1 or (isinstance(axis.high, float) and axis.high < axis.low):
            raise ValueError(f'must rise from LOW to HIGH in at least 1 step, unlike "{text}"')
        return axis

    def __str__(self) -> str:
        high = self.high if isinstance(self.high, str) else java_double(self.high)
        text = f"{self.name} {java_double(self.low)} {high} {java_double(self.steps)}"
        return text + " R" * self.rounds

    def top(self, sizes: dict[str, int]) -> float:
        return sizes[self.high] if isinstance(self.high, str) else self.high

    def words(self, sizes: dict[str, int]) -> list[str]:
        """The values to try. They are reached by adding, so rounding can lose the last one."""
        top, value = self.top(sizes), self.low
        values: list[float] = []
        if top < value:
            raise OptionError(f'CVParameterSelection: in -P "{self}", {self.high} is only {top}.')
        step = (top - value) / (self.steps - 1) if self.steps > 1 else math.inf
        while value <= top and len(values) < self.steps:
            values.append(float(round(value)) if self.rounds else value)
            value += step
        return [str(int(v)) if v.is_integer() else java_double(v) for v in dict.fromkeys(values)]

    def searched(self, sizes: dict[str, int]) -> "SearchedOption":
        return SearchedOption(self.name, self.low, self.top(sizes), self.steps)


class SearchedOption(Record):
    """One side of the grid. `high` is an int if it is the number of attributes or of rows."""

    flag: str
    low: float
    high: float
    steps: float

    def __str__(self) -> str:
        high = str(self.high) if isinstance(self.high, int) else java_double(self.high)
        return (
            f"Cross-validation Parameter: '-{self.flag}' ranged from {java_double(self.low)} "
            f"to {high} with {java_double(self.steps)} steps\n"
        )


class ParameterSelectionModel(WrapperModel):
    """`options` are the words of the winner. Older files hold the `grid` as text, in `search`."""

    options: tuple[str, ...]
    grid: tuple[SearchedOption, ...] = ()
    search: str = ""

    def describe(self, header: Header) -> str:
        search = self.search or "".join(map(str, self.grid))
        return (
            f"Cross-validated Parameter selection.\nClassifier: {self.member.scheme.name}\n"
            f"{search}Classifier Options: {join_options(self.options)}\n\n{self.member}"
        )


class CVParameterSelection(Seeded, Classifier, name="weka.classifiers.meta.CVParameterSelection"):
    """Choose numeric options of a classifier by cross-validation on the training rows.

    The least error rate wins; for a numeric class, the least root mean squared error.
    """

    capabilities = Capabilities.everything(no_class=False, unlabelled=False, weights=False)

    cv_parameters: tuple[str, ...] = option(
        "-P",
        'An option to search, as "FLAG LOW HIGH STEPS", and R after it to round. '
        "HIGH may be A for the number of attributes, or I for that of rows.",
        default=(),
        convert=lambda text: str(_Axis.parse(text)),
        gui="CVParameters",
    )
    num_folds: int = option("-X", "The number of folds.", default=10, min=2)
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.rules.ZeroR", style="tail"
    )

    def supports(self) -> Capabilities:
        supported = super().supports()
        return replace(supported, min_rows=max(supported.min_rows, self.num_folds))

    def build(self, data: Instances) -> ParameterSelectionModel:
        axes = [_Axis.parse(text) for text in self.cv_parameters]
        if not axes:
            return ParameterSelectionModel(
                self.classifier.fit(data), tuple(self.classifier.to_args())
            )
        order = stratified_order(data, self.num_folds, Random(self.seed))
        # Weka shuffles every training fold with a new generator of seed 1, whatever -S is.
        splits = [fold_rows(order, self.num_folds, k, Random(1)) for k in range(self.num_folds)]
        sizes = {"A": len(data.attributes), "I": len(splits[0][0])}

        def error(words: list[str]) -> float:
            return evaluate_splits(self.classifier.from_args(words), data, splits).error_rate

        best = min(self._grid(axes, sizes), key=error)
        grid = tuple(axis.searched(sizes) for axis in axes)
        return ParameterSelectionModel(self.classifier.from_args(best).fit(data), tuple(best), grid)

    def _grid(self, axes: Sequence[_Axis], sizes: dict[str, int]) -> list[list[str]]:
        """The options of each point, all checked before any is tried."""
        limits.GRID_POINTS.check(math.prod(int(axis.steps) for axis in axes), "The grid of -P")
        others = Words(self.classifier.to_args())
        flags = [f"-{axis.name}" for axis in axes]
        for flag in flags:
            others.value(flag)
        points = product(*(axis.words(sizes) for axis in axes))
        grid = [
            [*(word for pair in zip(flags, point, strict=True) for word in pair), *others.rest()]
            for point in points
        ]
        for words in grid:
            self.classifier.from_args(words)
        return grid
