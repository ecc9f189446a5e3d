"""The contract of a classifier: options build a model, and a model gives probabilities."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from wekalike.core.capabilities import Capabilities
from wekalike.core.fitted import FittedScheme
from wekalike.core.kind import Kind
from wekalike.core.learner import Learner
from wekalike.core.options import Option, option
from wekalike.core.record import Record
from wekalike.core.words import Words
from wekalike.data import Floats, Header, Instances, SparseCells, bootstrap, data_random
from wekalike.data.magnitudes import huge_column, refuse_huge_class
from wekalike.data.many_labels import refuse_id_class
from wekalike.data.shared import once
from wekalike.errors import DataError, OptionError, WekalikeError, warn

if TYPE_CHECKING:
    from wekalike.core.diagram import Diagram


class Model(Record):
    """What a classifier has learned. Only `distribution` must be written."""

    def distribution(self, data: Instances) -> Floats:
        """Class probabilities, shape (rows, classes); for a numeric class, values, (rows, 1).

        A row of zeros, or NaN for a numeric class, leaves the row unclassified.
        """
        raise NotImplementedError(f"{type(self).__name__} must define distribution(data)")

    def predict(self, data: Instances) -> Floats:
        """The index of each row's most probable label, or its value; NaN if unclassified."""
        return predictions(self.distribution(data), data.header)

    def describe(self, header: Header) -> str:
        """The model as text, for the report."""
        return repr(self)

    def graph(self, header: Header) -> str | None:
        """The text that `-g` prints, if the model is a graph."""
        return None

    def diagram(self, header: Header) -> "Diagram | None":
        """The nodes and edges that `--plot` draws, if the model is a graph."""
        return None

    def tables_text(self, header: Header) -> str | None:
        """The probability tables that `--tables` prints, if the model has any."""
        return None

    def measures(self) -> dict[str, float]:
        """Figures about the model for experiment results, such as `measureTreeSize`."""
        return {}

    def partitions(self, data: Instances) -> SparseCells | None:
        """How much of each row is in each part, if the model has parts such as a tree's nodes."""
        return None

    def unread(self, header: Header) -> set[int]:
        """The columns that are sure to have no effect, so that test rows may have new labels."""
        return set()


def predictions(distribution: Floats, header: Header) -> Floats:
    """What a distribution predicts: the first most probable label, or the value."""
    if not header.class_attribute.is_nominal:
        return distribution[:, 0]
    return np.where(distribution.max(axis=1) > 0, distribution.argmax(axis=1), np.nan)


class Classifier(Learner, kind=Kind("classifier", "wekalike.runs.classify:ClassifyRun")):
    """Predicts a nominal or numeric class. Authors write `build`; callers use `fit`.

    `maps_inputs` says that its models match test data to their own attributes by name.
    """

    maps_inputs: ClassVar[bool] = False

    num_decimal_places: int = option(
        "-num-decimal-places",
        "Decimals in the printed model, for schemes that follow it.",
        default=2,
        min=0,
        max=100,
        always=False,
    )
    batch_size: int = option(
        "-batch-size", "Accepted as in Weka; no effect.", default=100, always=False
    )

    def build(self, data: Instances) -> Model:
        """Learn from data that suits the scheme's capabilities."""
        raise NotImplementedError(f"{type(self).__name__} must define build(data)")

    def check(self, data: Instances) -> None:
        super().check(data)
        refuse_huge_class(data, self.short_name())
        refuse_id_class(data, self.short_name())

    def fit(self, data: Instances) -> "Fitted":
        """Check the data, then learn from it."""
        rows = self.admit(data)
        return Fitted(self, data.header.structure(), once(rows, self, lambda: self.build(rows)))

    def fit_resampled(self, data: Instances, seed: int) -> "Fitted":
        """`fit`, on a weighted bootstrap if the scheme cannot take the rows' weights."""
        if self.needs_resampling(data):
            data = bootstrap(data, data_random(data, seed))
        return self.fit(data)

    @classmethod
    @cache
    def options(cls) -> tuple[Option, ...]:
        """Weka prints the two flags above after those that all learners share."""
        late = {"-num-decimal-places", "-batch-size"}.difference(cls.flag_order)
        return tuple(sorted(super().options(), key=lambda o: (o.style == "tail", o.flag in late)))

    def to_args(self) -> list[str]:
        """Weka prints the flags that all classifiers share between `-W member` and its `--`."""
        words = super().to_args()
        if not any(each.flag == "-W" and each.style == "tail" for each in self.options()):
            return words
        rest = Words(words)
        moved = Classifier.from_words(rest).to_args()
        return [*rest.head, *moved, *([] if rest.tail is None else ["--", *rest.tail])]

    def supports(self) -> Capabilities:
        """The declared capabilities, narrowed by those of any nested classifiers."""
        capabilities = self.capabilities
        for member in self.members():
            if isinstance(member, Classifier):
                capabilities = capabilities.narrowed(member.supports())
        return capabilities


class Updateable(Classifier):
    """A classifier that can go on learning. It must also be able to `build` on zero rows."""

    def update(self, model: Model, data: Instances) -> Model:
        """A new model that has also seen these rows, one after another."""
        raise NotImplementedError(f"{type(self).__name__} must define update(model, data)")

    def finish(self, model: Model) -> Model:
        """The model once a run of updates is over; a text learner prunes its words here."""
        return model

    def admit_stream(self, data: Instances) -> Instances:
        """`admit`, but as in Weka a stream's weights are ignored if they cannot be used."""
        if isinstance(data, Instances) and self.needs_resampling(data):
            warn(f"{self.short_name()} ignores the weights of the rows that are streamed to it.")
            data = data.with_weights(None)
        return self.admit(data)

    def fit_incrementally(self, data: Instances | Iterator[Instances]) -> "Fitted":
        """Start from no rows and then update, as Weka's command line does. It takes blocks too."""
        blocks = data if isinstance(data, Iterator) else iter([data])
        rows = self.admit_stream(next(blocks))
        model = self.update(self.build(rows.take([])), rows)
        return Fitted(self, rows.header.structure(), model).updated(blocks)


class Fitted(FittedScheme):
    """A model, with the scheme that built it and the header of its training data."""

    scheme: Classifier
    header: Header
    model: Model

    def distribution(self, data: Instances) -> Floats:
        """Class probabilities, shape (rows, classes); for a numeric class, values, (rows, 1)."""
        result = np.asarray(self.model.distribution(self._inputs(data)), dtype=float)
        if result.shape != (len(data), self.header.num_classes):
            raise WekalikeError(
                f"{self.scheme.short_name()} gave a distribution of shape {result.shape}, "
                f"not {(len(data), self.header.num_classes)}. That is a fault in the scheme."
            )
        return self._explained(result, data)

    def predict(self, data: Instances) -> Floats:
        """The index of each row's predicted label, or its value; NaN if unclassified."""
        return self._explained(self.model.predict(self._inputs(data)), data)

    def predict_labels(self, data: Instances) -> list[str | None]:
        """Each row's predicted label, or None if unclassified."""
        target = self.header.class_attribute
        if not target.is_nominal:
            raise DataError(f"The class '{target.name}' has no labels. Use predict().")
        return [None if v != v else target.labels[int(v)] for v in self.predict(data).tolist()]

    def describe(self) -> str:
        """The model as Weka prints it."""
        return self.model.describe(self.header)

    def graph(self) -> str | None:
        """The text that `-g` prints, if the model is a graph."""
        return self.model.graph(self.header)

    def diagram(self) -> "Diagram | None":
        """The nodes and edges that `--plot` draws, if the model is a graph."""
        return self.model.diagram(self.header)

    def tables_text(self) -> str | None:
        """The probability tables that `--tables` prints, if the model has any."""
        return self.model.tables_text(self.header)

    def updated(self, data: Instances | Iterable[Instances]) -> Self:
        """A model that has also learned from these rows, or from these blocks of rows in turn."""
        scheme, model = self.scheme, self.model
        if not isinstance(scheme, Updateable):
            raise OptionError(f"{scheme.short_name()} cannot go on learning. Fit it on all rows.")
        for block in [data] if isinstance(data, Instances) else data:
            model = scheme.update(model, scheme.admit_stream(self.aligned(block)))
        return replace(self, model=scheme.finish(model))

    def unread_columns(self) -> set[int]:
        return self.model.unread(self.header)

    def _inputs(self, data: Instances) -> Instances:
        return self.aligned(data).hide_class()

    def _explained(self, result: Floats, data: Instances) -> Floats:
        if not np.isfinite(result).all() and (name := huge_column(self._inputs(data))) is not None:
            warn(f"'{name}' has infinite or huge values. Some rows get no finite prediction.")
        return result


class WrapperModel(Model):
    """A model around one other, whose predictions, graph and tables it gives as its own.

    The member's `measures` are not passed on, since most of Weka's wrappers leave them out of
    result files.
    """

    member: Fitted

    def distribution(self, data: Instances) -> Floats:
        return self.member.model.distribution(data)

    def describe(self, header: Header) -> str:
        return self.member.describe()

    def graph(self, header: Header) -> str | None:
        return self.member.graph()

    def diagram(self, header: Header) -> "Diagram | None":
        return self.member.diagram()

    def tables_text(self, header: Header) -> str | None:
        return self.member.tables_text()
