"""Bagging: one scheme built on many bootstrap samples, with its predictions averaged."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wekalike import limits
from wekalike.classifiers.distributions import member_partitions, normalised
from wekalike.core import Capabilities, Classifier, Model, Seeded, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.data.sampling import Urn
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.figures import SummaryFigures
from wekalike.evaluation.protocols import class_prior
from wekalike.evaluation.text import figures_text
from wekalike.javacompat import Random


def _bag(urn: Urn, seed: int, percent: int) -> Ints:
    """The rows that one member draws, in draw order."""
    return urn.draw(Random(seed), int(urn.size * (percent / 100)))


class BaggingModel(Model):
    """The members, and what is needed to draw their bags again.

    With -O, `figures` are the out-of-bag ones and `error` is their error rate. Older files hold
    the figures only as text, in `estimates`.
    """

    base: Classifier
    models: tuple[Model, ...]
    seed: int
    percent: int
    training_rows: int
    shows_members: bool
    estimates: str = ""
    error: float = -1.0
    figures: SummaryFigures | None = None

    def distribution(self, data: Instances) -> Floats:
        return self._combined(data, lambda number: None)

    def partitions(self, data: Instances) -> SparseCells | None:
        return member_partitions(self.models, data)

    def out_of_bag(self, data: Instances) -> Floats:
        """Predict each training row by the members that did not draw it.

        `data` must be the training data. A row that every member drew is unclassified: it gets
        zeros, or NaN for a numeric class.
        """
        if self.training_rows < 0:
            raise DataError("A model that Weka saved does not say which rows its members drew.")
        if len(data) != self.training_rows:
            raise DataError(
                f"Out-of-bag predictions need the {self.training_rows} training rows, "
                f"not {len(data)} others."
            )
        urn = Urn(data.weights)

        def left_out(number: int) -> Ints:
            drawn = _bag(urn, self.seed + number, self.percent)
            return np.flatnonzero(np.bincount(drawn, minlength=len(data)) == 0)

        return self._combined(data.hide_class(), left_out)

    def _combined(self, data: Instances, rows_of: Callable[[int], Ints | None]) -> Floats:
        totals, votes = np.zeros((len(data), data.header.num_classes)), np.zeros((len(data), 1))
        nominal = data.header.class_attribute.is_nominal
        for number, model in enumerate(self.models):
            rows = rows_of(number)
            if nominal and rows is None:
                self._add(model, data, totals)
                continue
            place = slice(None) if rows is None else rows
            output = self._output(model, data, rows)
            totals[place] += np.where(np.isnan(output), 0, output)
            votes[place] += ~np.isnan(output[:, :1])
        if not nominal:
            return totals / np.where(votes > 0, votes, np.nan)
        return normalised(totals)

    def _add(self, model: Model, data: Instances, totals: Floats) -> None:
        totals += model.distribution(data)

    def _output(self, model: Model, data: Instances, rows: Ints | None) -> Floats:
        return model.distribution(data if rows is None else data.take(rows))

    def describe(self, header: Header) -> str:
        text = f"Bagging with {len(self.models)} iterations and base learner\n\n{self.base.spec()}"
        if self.shows_members:
            text += "All the base classifiers: \n\n"
            text += "".join(f"{model.describe(header)}\n\n" for model in self.models)
        if estimates := figures_text(self.figures) if self.figures else self.estimates:
            text += f"\n\n*** Out-of-bag estimates ***\n\n{estimates}"
        return text

    def measures(self) -> dict[str, float]:
        return {"measureOutOfBagError": self.error}


class Bagged(Seeded, Classifier):
    """Base of the schemes that build their members on bootstrap samples."""

    bag_size_percent: int = option(
        "-P", "Size of each bag, as a percentage of the training rows.", default=100, min=1
    )
    calc_out_of_bag: bool = option(
        "-O", "Test each training row on the members that did not draw it.", default=False
    )
    store_out_of_bag_predictions: bool = option(
        "-store-out-of-bag-predictions", "Accepted as in Weka; no effect.", default=False
    )
    output_out_of_bag_complexity_statistics: bool = option(
        "-output-out-of-bag-complexity-statistics",
        "With -O, add the information scores.",
        default=False,
    )
    print_classifiers: bool = option("-print", "Print every member.", default=False)
    num_iterations: int = option("-I", "The number of members.", default=10, min=1, max=10**6)
    num_execution_slots: int = option(
        "-num-slots", "Accepted as in Weka; all cores are used anyway.", default=1, min=0
    )

    def bagged(self, data: Instances, build: Callable[[int, Ints], Model]) -> tuple[Model, ...]:
        """Call `build` with each member's seed and the rows that it drew."""
        if len(data) * self.bag_size_percent < 100:
            raise DataError(
                f"{self.short_name()}: {self.bag_size_percent}% of {len(data)} rows is an empty "
                "bag. Raise -P."
            )
        if self.bag_size_percent > 100:
            stored = data.cells.values if isinstance(data.cells, SparseCells) else data.cells
            cells = max(stored.size, len(data)) * self.bag_size_percent // 100
            limits.CELLS.check(cells, f"A bag of {self.short_name()} -P {self.bag_size_percent}")
        random, urn = Random(self.seed), Urn(data.weights)
        seeds = [random.next_seed() for _ in range(self.num_iterations)]

        def member(number: int) -> Model:
            return build(seeds[number], _bag(urn, self.seed + number, self.bag_size_percent))

        return tuple(parallel_map(member, range(self.num_iterations)))

    def with_estimates(self, model: BaggingModel, data: Instances) -> BaggingModel:
        """The model with its out-of-bag figures, if -O asks for them."""
        if not self.calc_out_of_bag:
            return model
        outputs = model.out_of_bag(data)
        tested = (
            outputs.any(axis=1) if data.header.class_attribute.is_nominal else outputs == outputs
        )
        rows = np.flatnonzero(tested)
        evaluation = Evaluation(
            header=data.header,
            actual=data.class_values[rows],
            distribution=outputs[rows],
            weights=data.weights[rows],
            rows=rows,
            fold=np.zeros_like(rows),
            priors=class_prior(data)[None],
        )
        information = self.output_out_of_bag_complexity_statistics
        figures = SummaryFigures.of(evaluation, information=information)
        return replace(model, figures=figures, error=evaluation.error_rate)


def counted(drawn: Ints) -> tuple[Ints, Floats]:
    """Each drawn row once, in the order of the data, and how often it was drawn."""
    copies = np.bincount(drawn)
    rows = (copies > 0).nonzero()[0]
    return rows, copies[rows].astype(float)


class Bagging(Bagged, name="weka.classifiers.meta.Bagging"):
    """Build a classifier on each of several bootstrap samples, and average their predictions.

    See Breiman, Bagging Predictors (1996).
    """

    capabilities = Capabilities.everything(no_class=False, min_rows=1)
    flag_order = (
        *("-P", "-O", "-store-out-of-bag-predictions", "-output-out-of-bag-complexity-statistics"),
        *("-represent-copies-using-weights", "-print", "-S", "-num-slots", "-I"),
    )

    represent_copies_using_weights: bool = option(
        "-represent-copies-using-weights",
        "Give a member each drawn row once, weighted by its number of draws.",
        default=False,
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.REPTree", style="tail"
    )

    def validate(self) -> None:
        if self.represent_copies_using_weights and not self.classifier.supports().weights:
            raise OptionError(
                f"Bagging: {self.classifier.short_name()} cannot handle row weights. "
                "Leave out -represent-copies-using-weights."
            )

    def build(self, data: Instances) -> BaggingModel:
        base = self.classifier

        def build_member(seed: int, drawn: Ints) -> Model:
            rows, weights = counted(drawn) if self.represent_copies_using_weights else (drawn, None)
            return base.reseeded(seed).fit(data.take(rows).with_weights(weights)).model

        models = self.bagged(data, build_member)
        model = BaggingModel(
            base, models, self.seed, self.bag_size_percent, len(data), self.print_classifiers
        )
        return self.with_estimates(model, data)
