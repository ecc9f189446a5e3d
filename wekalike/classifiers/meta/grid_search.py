"""GridSearch: a coarse search of two options, and then a climb from its best point."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from wekalike import limits
from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.meta.grid_axis import Axis
from wekalike.core import (
    Capabilities,
    Classifier,
    Filter,
    FittedFilter,
    Seeded,
    WrapperModel,
    nested,
    option,
)
from wekalike.data import Floats, Header, Instances
from wekalike.errors import DataError, warn
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.protocols import evaluate_splits, fold_splits
from wekalike.filters.instance.resample import Resample
from wekalike.javacompat import java_double

Point = tuple[int, int]
_COARSE_FOLDS, _FINE_FOLDS = 2, 10
# A tie moves the search on, so an option that has no effect would lead it on for ever.
_MOST_IDLE_EXTENSIONS = 20
_NUMERIC_ONLY, _NOMINAL_ONLY = ("CC", "COMB"), ("ACC", "KAP", "WAUC")

# Each measure's title, and a merit that is to be as high as it can be.
_MEASURES: dict[str, tuple[str, Callable[[Evaluation], float]]] = {
    "CC": ("Correlation coefficient", lambda e: e.correlation),
    "RMSE": ("Root mean squared error", lambda e: -e.root_mean_squared_error),
    "RRSE": ("Root relative squared error", lambda e: -e.root_relative_squared_error),
    "MAE": ("Mean absolute error", lambda e: -e.mean_absolute_error),
    "RAE": ("Root absolute error", lambda e: -e.relative_absolute_error),
    "COMB": (
        "Combined = (1-abs(CC)) + RRSE + RAE",
        lambda e: (
            abs(e.correlation) - 1 - e.root_relative_squared_error - e.relative_absolute_error
        ),
    ),
    "ACC": ("Accuracy", lambda e: e.accuracy),
    "WAUC": ("Weighted AUC", lambda e: e.weighted_average(e.roc_areas)),
    "KAP": ("Kappa", lambda e: e.kappa),
}


class GridSearchModel(WrapperModel):
    """`coordinates` are the winner's place on the two axes, and `values` the options there."""

    filter: FittedFilter | None
    properties: tuple[str, str]
    measure: str
    coordinates: tuple[float, float]
    values: tuple[float, float]
    extensions: int | None

    def distribution(self, data: Instances) -> Floats:
        return super().distribution(self.filter.apply(data) if self.filter else data)

    def describe(self, header: Header) -> str:
        x, y = map(java_double, self.values)
        return (
            "weka.classifiers.meta.GridSearch:\n"
            + (f"Filter: {self.filter.scheme}\n" if self.filter else "")
            + f"Classifier: {self.member.scheme}\n\n"
            f"X property: {self.properties[0]}\nY property: {self.properties[1]}\n\n"
            f"Evaluation: {_MEASURES[self.measure][0]}\n"
            f"Coordinates: [{', '.join(map(java_double, self.coordinates))}]\n"
            + ("" if self.extensions is None else f"Grid-Extensions: {self.extensions}\n")
            + f"Values: {x} (X coordinate), {y} (Y coordinate)\n\n{self.member}"
        )

    def measures(self) -> dict[str, float]:
        return {
            "measureX": self.values[0],
            "measureY": self.values[1],
            "measureGridExtensionsPerformed": float(self.extensions or 0),
        }


class GridSearch(Seeded, AddOn, name="weka.classifiers.meta.GridSearch"):
    """Choose two numeric options of a classifier, or of its parts, by cross-validation.

    Every point of the grid gets 2 folds. The best one and its neighbours then get 10, and the
    search moves on until the middle one wins or the grid ends. An option is named as in Weka's
    GUI, with dots between nested schemes: `kernel.gamma`.
    """

    capabilities = Capabilities.everything(no_class=False, unlabelled=False, weights=False)

    evaluation: str = option("-E", "What to judge by.", default="CC", choices=list(_MEASURES))
    y_property: str = option(
        "-y-property", "The second option.", default="kernel.gamma", gui="YProperty"
    )
    y_min: float = option("-y-min", "Its first coordinate.", default=-3.0, gui="YMin")
    y_max: float = option("-y-max", "Its last coordinate.", default=3.0, gui="YMax")
    y_step: float = option("-y-step", "The step between them.", default=1.0, gui="YStep")
    y_base: float = option("-y-base", "BASE in its expression.", default=10.0, gui="YBase")
    y_expression: str = option(
        "-y-expression", "Its value at the coordinate I.", default="pow(BASE,I)", gui="YExpression"
    )
    filter: Filter | None = nested(
        "-filter",
        "As in Weka 3.6, a filter to apply first. Names then start with filter. or classifier.",
        default=None,
    )
    x_property: str = option("-x-property", "The first option.", default="C", gui="XProperty")
    x_min: float = option("-x-min", "Its first coordinate.", default=-3.0, gui="XMin")
    x_max: float = option("-x-max", "Its last coordinate.", default=3.0, gui="XMax")
    x_step: float = option("-x-step", "The step between them.", default=1.0, gui="XStep")
    x_base: float = option("-x-base", "BASE in its expression.", default=10.0, gui="XBase")
    x_expression: str = option(
        "-x-expression", "Its value at the coordinate I.", default="pow(BASE,I)", gui="XExpression"
    )
    grid_is_extendable: bool = option(
        "-extend-grid", "Widen the grid when the best point is on its edge.", default=False
    )
    max_grid_extensions: int = option(
        "-max-grid-extensions",
        "How often; -1 for no limit.",
        default=3,
        min=-1,
        when=lambda scheme: scheme.grid_is_extendable,
    )
    sample_size_percent: float = option(
        "-sample-size", "The percentage of rows for the first pass.", default=100.0, min=0, max=100
    )
    traversal: str = option(
        "-traversal",
        "The order of the points; no effect.",
        default="ROW-WISE",
        choices=["ROW-WISE", "COLUMN-WISE"],
    )
    log_file: str | None = option("-log-file", "Accepted as in Weka; no log is kept.", default=None)
    num_execution_slots: int = option(
        "-num-slots", "Accepted as in Weka; all cores are used anyway.", default=1, min=0
    )
    classifier: Classifier = nested(
        "-W",
        "The classifier.",
        default="weka.classifiers.functions.SMOreg "
        "-K weka.classifiers.functions.supportVector.RBFKernel",
        style="tail",
    )

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return (
            Axis(
                "x",
                self.x_property,
                self.x_min,
                self.x_max,
                self.x_step,
                self.x_base,
                self.x_expression,
            ),
            Axis(
                "y",
                self.y_property,
                self.y_min,
                self.y_max,
                self.y_step,
                self.y_base,
                self.y_expression,
            ),
        )

    def supports(self) -> Capabilities:
        member = self.classifier.supports()
        supported = self.capabilities.narrowed(member, inputs=self.filter is None)
        return replace(supported, min_rows=max(member.min_rows, _FINE_FOLDS))

    def build(self, data: Instances) -> GridSearchModel:
        nominal = data.header.class_attribute.is_nominal
        if self.evaluation in (_NUMERIC_ONLY if nominal else _NOMINAL_ONLY):
            raise DataError(
                f"GridSearch cannot judge a {'nominal' if nominal else 'numeric'} class by "
                f"{self.evaluation}. Add -E {'ACC' if nominal else 'CC'}."
            )
        best, extensions = self._search(data)
        scheme, rows, fitted = self._at(best, data)
        x, y = self.axes
        return GridSearchModel(
            scheme.fit(rows),
            fitted,
            (x.path, y.path),
            self.evaluation,
            (x.coordinate(best[0]), y.coordinate(best[1])),
            (x.value(best[0]), y.value(best[1])),
            extensions if self.grid_is_extendable else None,
        )

    def _search(self, data: Instances) -> tuple[Point, int]:
        """The best point, in steps from the start, and how often the grid was widened."""
        spans = [range(axis.size()) for axis in self.axes]
        limits.GRID_POINTS.check(math.prod(span.stop for span in spans), "This grid")
        sample = data
        if self.sample_size_percent < 100:
            sample = Resample(seed=self.seed, sample_size_percent=self.sample_size_percent).sample(
                data
            )
        best, varied = _best(spans, partial(self._merit, sample, _COARSE_FOLDS))
        merit, extensions = cache(partial(self._merit, data, _FINE_FOLDS)), 0
        gained_at = 0
        while varied:
            if any(place in (span[0], span[-1]) for place, span in zip(best, spans, strict=True)):
                if not self.grid_is_extendable or extensions == self.max_grid_extensions:
                    break
                if self.max_grid_extensions < 0 and extensions - gained_at >= _MOST_IDLE_EXTENSIONS:
                    warn(
                        f"GridSearch stops, as {_MOST_IDLE_EXTENSIONS} extensions of the grid "
                        "gained nothing. One of its two options may have no effect."
                    )
                    break
                extensions += 1
                pairs = zip(best, spans, strict=True)
                spans = [range(min(s.start, p - 1), max(s.stop, p + 2)) for p, s in pairs]
            centre = best
            best, varied = _best([range(place - 1, place + 2) for place in centre], merit)
            if best == centre:
                break
            if merit(best) > merit(centre):
                gained_at = extensions
        return best, extensions

    def _at(
        self, point: Point, data: Instances
    ) -> tuple[Classifier, Instances, FittedFilter | None]:
        """The classifier with the options of a point, its rows, and the filter that made them."""
        scheme = self
        for axis, place in zip(self.axes, point, strict=True):
            scheme = axis.set_in(scheme, place)
        if scheme.filter is None:
            return scheme.classifier, data, None
        fitted, rows = scheme.filter.fit(data)
        return scheme.classifier, rows, fitted

    def _merit(self, data: Instances, folds: int, point: Point) -> float:
        scheme, rows, _ = self._at(point, data)
        tested = evaluate_splits(scheme, rows, fold_splits(rows, folds, self.seed))
        merit = _MEASURES[self.evaluation][1](tested)
        return -math.inf if math.isnan(merit) else merit


def _best(spans: list[range], merit: Callable[[Point], float]) -> tuple[Point, bool]:
    """The last of the best points, and whether the merits differ at all."""
    merits = {(x, y): merit((x, y)) for y in spans[1] for x in spans[0]}
    return max(reversed(merits), key=merits.__getitem__), len(set(merits.values())) > 1
