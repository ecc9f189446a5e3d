"""SGD: a linear model, learned by stochastic gradient descent."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers import _online
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs, constant_text, product
from wekalike.core import Capabilities, Filter, Model, Record, Seeded, Updateable, option
from wekalike.data import Floats, Header, Instances, SparseCells
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary, SupervisedNominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.filters.attribute.scaling import Normalize
from wekalike.javacompat import Random, exp, fixed
from wekalike.monitor import checkpoint

LOSSES = {
    "hinge": "Hinge loss (SVM)",
    "log": "Log loss (logistic regression)",
    "squared": "Squared loss (linear regression)",
    "epsilon-insensitive": "Epsilon insensitive loss (SVM regression)",
    "huber": "Huber loss (robust regression)",
}

# Up to so many multiplications, every weight decays at every step, which gives Weka's last bit.
_EAGER_DECAYS = 50_000_000


class DescentLine(Record):
    """A weight for each term, and a bias.

    The decay is divided by `batch`, the rows of the first batch; if that is 0, by `steps`.
    """

    loss: str
    weights: Floats
    bias: float = 0.0
    steps: int = 0
    batch: int = 0

    def distribution(self, outputs: Floats, classes: int) -> Floats:
        """The distributions, or the values, that these weighted sums stand for."""
        if self.loss not in ("hinge", "log"):
            return outputs[:, None]
        if classes == 1:
            return np.ones((len(outputs), 1))
        winner = 1 / (1 + exp(-np.abs(outputs))) if self.loss == "log" else np.ones(len(outputs))
        pairs = np.column_stack([winner, 1 - winner])
        return np.where((outputs <= 0)[:, None], pairs, pairs[:, ::-1])

    def equation(self, header: Header, terms: list[str]) -> str:
        lines = (f"{fixed(w, 4, 12)} {term}\n" for w, term in zip(self.weights, terms, strict=True))
        total = f"{'   ' if terms else ''}{' + '.join(lines)}{constant_text(self.bias)}"
        return f"{header.class_attribute.name} = \n\n{total}"


class GradientDescent(Updateable, Seeded):
    """What SGD and SGDText share."""

    learning_rate: float = option("-L", "The size of a step.", default=0.01, min=0, max=1e100)
    ridge: float = option(
        "-R", "The penalty on squared weights.", default=1e-4, min=0, max=1e100, gui="lambda"
    )
    epochs: int = option(
        "-E", "Passes over a batch; a stream gets one.", default=500, min=0, max=10**9
    )

    def descent(
        self, line: DescentLine, weights: Floats, steps: int, epsilon: float = 0.0
    ) -> _online.Descent:
        """What takes `steps` more steps from `line`, on `weights` in place of its own."""
        loss = list(LOSSES).index(line.loss)
        settings = loss, self.learning_rate, self.ridge, epsilon, line.batch
        eager = steps * len(weights) <= _EAGER_DECAYS
        return _online.Descent(weights, line.bias, line.steps, settings, eager)


def reached(line: DescentLine, descent: _online.Descent, weights: Floats) -> DescentLine:
    """The line at which a descent on `weights` has arrived."""
    descent.settle()
    return replace(line, weights=weights, bias=descent.bias, steps=descent.steps)


class SGDModel(Model):
    coding: InputCoding
    line: DescentLine
    normalized: bool

    def __post_init__(self) -> None:
        if self.line.weights.shape != (len(self.coding.header.inputs),):
            raise ValueError("SGD needs one weight for each input")

    def distribution(self, data: Instances) -> Floats:
        with np.errstate(all="ignore"):
            dots = product(_known(self.coding.apply(data)), self.line.weights[:, None])[:, 0]
            return self.line.distribution(dots + self.line.bias, data.header.num_classes)

    def describe(self, header: Header) -> str:
        terms = [f"{'(normalized) ' * self.normalized}{name}" for name in self.coding.names]
        return f"Loss function: {LOSSES[self.line.loss]}\n\n{self.line.equation(header, terms)}"


class SGD(GradientDescent, name="weka.classifiers.functions.SGD"):
    """A linear SVM, logistic regression or linear regression, learned one row at a time.

    In a batch, missing values are filled and inputs scaled. The command line streams the whole
    file in one pass without either, unless it is given -force-batch-training.
    """

    capabilities = Capabilities(date=False, multiclass=False, numeric_class=True, min_rows=0)
    flag_order = ("-F", "-L", "-R", "-E", "-C", "-N", "-M", "-S")

    loss_function: str = option(
        "-F",
        "What is minimised. 0 and 1 are for two labels, the others for a numeric class.",
        default="hinge",
        choices={str(code): name for code, name in enumerate(LOSSES)},
    )
    epsilon: float = option("-C", "The width of losses 3 and 4.", default=1e-3, min=0)
    dont_normalize: bool = option("-N", "Do not scale the attributes.", default=False)
    dont_replace_missing: bool = option("-M", "Skip missing values, unfilled.", default=False)

    def supports(self) -> Capabilities:
        labels = self.loss_function in ("hinge", "log")
        return replace(self.capabilities, nominal_class=labels, numeric_class=not labels)

    def build(self, data: Instances) -> SGDModel:
        coding, data = code_inputs(data, self._filters() if len(data) else [NominalToBinary()])
        data = data.take(Random(self.seed).permutation(len(data)))
        line = DescentLine(self.loss_function, np.zeros(len(coding.header.inputs)), batch=len(data))
        line = self._trained(line, data.without_class(), data.class_values, self.epochs)
        return SGDModel(coding, line, len(data) > 0 and not self.dont_normalize)

    def update(self, model: Model, data: Instances) -> SGDModel:
        assert isinstance(model, SGDModel)
        data = data.labelled()
        line = self._trained(model.line, model.coding.apply(data), data.class_values, 1)
        return replace(model, line=line)

    def _filters(self) -> list[Filter]:
        return [
            *([] if self.dont_replace_missing else [ReplaceMissingValues()]),
            SupervisedNominalToBinary(),
            *([] if self.dont_normalize else [Normalize()]),
        ]

    def _trained(
        self, line: DescentLine, inputs: Instances, targets: Floats, epochs: int
    ) -> DescentLine:
        # Squared loss can overflow, and then a stored zero times infinity spoils its weight too.
        rows = _known(inputs, zeros=line.loss == "squared" and epochs == 1)
        weights, targets = np.array(line.weights, dtype=float), np.ascontiguousarray(targets)
        descent = self.descent(line, weights, epochs * len(targets), self.epsilon)
        for _ in range(epochs if len(targets) else 0):
            checkpoint()
            descent.run(rows.starts, rows.columns, rows.values, targets)
        return reached(line, descent, weights)


def _known(inputs: Instances, zeros: bool = False) -> SparseCells:
    """The cells that are not missing; with `zeros`, also the zeros that a dense row spells out."""
    if zeros and isinstance(inputs.cells, np.ndarray):
        stored = ~np.isnan(inputs.cells) & ((inputs.cells != 0) | ~inputs.sparse[:, None])
        starts = np.append(0, stored.sum(axis=1).cumsum())
        return SparseCells(starts, stored.nonzero()[1], inputs.cells[stored], stored.shape[1])
    cells = inputs.sparse_cells()
    known = ~np.isnan(cells.values)
    if known.all():
        return cells
    starts = np.append(0, known.cumsum())[cells.starts]
    return SparseCells(starts, cells.columns[known], cells.values[known], cells.width)
