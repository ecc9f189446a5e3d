"""MultilayerPerceptron: sigmoid units trained by online back-propagation."""

import itertools
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.fallback import without_inputs
from wekalike.classifiers.functions._backprop import Network
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs
from wekalike.classifiers.iterative import Iterative, Stages
from wekalike.classifiers.rules.zero_r import ZeroR
from wekalike.core import Capabilities, Model, Seeded, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import refuse_many_classes, refuse_many_labels
from wekalike.errors import DataError, OptionError
from wekalike.filters.attribute.columns import extremes
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.javacompat import Random, java_double
from wekalike.monitor import checkpoint

# Weight updates between returns to Python, which is when an interrupt is heard.
_WORK = 50_000_000
_DIVERGES = "MultilayerPerceptron diverges. Use a smaller learning rate, -L."


def _shapes(sizes: list[int]) -> list[tuple[int, int]]:
    return [(before + 1, units) for before, units in itertools.pairwise(sizes)]


def _layers(weights: Floats, sizes: list[int]) -> list[Floats]:
    """Each layer's weights as a view, with a column for each unit and the biases first."""
    shapes = _shapes(sizes)
    parts = np.split(weights, np.cumsum([math.prod(shape) for shape in shapes])[:-1])
    return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]


def _scaled(inputs: Instances, mids: Floats, halves: Floats) -> Floats:
    values = (inputs.values - mids) / halves
    return np.ascontiguousarray(np.where(np.isnan(values), 0, values))


class PerceptronModel(Model):
    """`sizes` counts the inputs and then each layer's units; `weights` go layer by layer."""

    coding: InputCoding
    mids: Floats
    halves: Floats
    sizes: Ints
    weights: Floats
    class_mid: float
    class_half: float
    prior: Floats

    def __post_init__(self) -> None:
        sizes = self.sizes.tolist()
        fits = len(sizes) > 1 and min(sizes) > 0 and self.mids.shape == (sizes[0],)
        if not fits or self.weights.shape != (sum(map(math.prod, _shapes(sizes))),):
            raise ValueError("the weights of a network do not fit its layers")

    def network(self, weights: Floats) -> Network:
        """The kernel, which trains `weights` in place."""
        numeric = not self.coding.header.class_attribute.is_nominal
        sizes = self.sizes.astype(np.intp)
        return Network(sizes, weights, numeric, self.class_mid, self.class_half)

    def distribution(self, data: Instances) -> Floats:
        numeric, sizes = not self.coding.header.class_attribute.is_nominal, self.sizes
        rows = _scaled(self.coding.apply(data), self.mids, self.halves).reshape(len(data), sizes[0])
        outputs = np.empty((len(data), sizes[-1]))
        self.network(self.weights.astype(float)).predict(rows, outputs)
        return outputs if numeric else normalised(outputs, self.prior)

    def describe(self, header: Header) -> str:
        target, sizes = header.class_attribute, self.sizes.tolist()
        numbers = itertools.count(sizes[-1])
        nodes = [[f"Node {next(numbers)}" for _ in range(size)] for size in sizes[1:-1]]
        outputs = [f"Node {unit}" for unit in range(sizes[-1])]
        names = [[f"Attrib {name}" for name in self.coding.names], *nodes, outputs]
        layers, lines = _layers(self.weights, sizes), []
        for layer in (len(nodes), *range(len(nodes))):
            kind = "Sigmoid" if target.is_nominal or layer < len(nodes) else "Linear"
            for node, weights in zip(names[layer + 1], layers[layer].T.tolist(), strict=True):
                lines += [f"{kind} {node}", "    Inputs    Weights"]
                sources = zip(["Threshold", *names[layer]], weights, strict=True)
                lines += [f"    {source}    {java_double(weight)}" for source, weight in sources]
        for label, node in zip(target.labels or ("",), outputs, strict=True):
            lines += [f"Class {label}", "    Input", f"    {node}"]
        return "\n".join(lines) + "\n"


class _Rows(NamedTuple):
    inputs: Floats
    targets: Floats
    weights: Floats


def _layer_list(text: str) -> str:
    words = [word.strip() for word in text.split(",") if word.strip()]
    for place, word in enumerate(words):
        if word.removesuffix(".0").isdecimal():
            words[place] = str(int(word.removesuffix(".0")))
        elif word not in ("a", "i", "o", "t"):
            raise ValueError(f"must list whole numbers or the letters a, i, o and t, not {word!r}")
    if not words or ("0" in words and len(words) > 1):
        raise ValueError("must be 0, or give each layer at least one unit")
    return ", ".join(words)


class MultilayerPerceptron(
    Seeded, Iterative, name="weka.classifiers.functions.MultilayerPerceptron"
):
    """A neural network of sigmoid units, trained one row at a time by back-propagation.

    In -H, i is the number of inputs, o that of outputs, t their total and a their average.
    """

    capabilities = Capabilities(numeric_class=True, weights=True)
    flag_order = ("-L", "-M", "-N", "-V", "-S", "-E", "-H")

    learning_rate: float = option("-L", "The learning rate.", default=0.3, min=1e-100, max=1)
    momentum: float = option("-M", "The momentum.", default=0.2, min=0, max=1)
    training_time: int = option("-N", "The number of epochs.", default=500, min=1)
    validation_set_size: int = option(
        "-V", "The percentage of rows held out to stop training early.", default=0, min=0, max=99
    )
    seed: int = option("-S", "Seed of the random numbers.", default=0)
    validation_threshold: int = option(
        "-E", "How often the held-out error may fail to fall.", default=20, min=1
    )
    hidden_layers: str = option(
        "-H",
        "Units in each hidden layer, such as 4,2; 0 for none.",
        default="a",
        convert=_layer_list,
    )
    gui: bool = option("-G", "Weka's network editor, which is refused.", default=False, gui="GUI")
    auto_build: bool = option(
        "-A", "Accepted as in Weka; no effect.", default=True, when=lambda scheme: False
    )
    nominal_to_binary_filter: bool = option(
        "-B", "Use label numbers as inputs, in place of 0/1 columns.", default=True
    )
    normalize_numeric_class: bool = option("-C", "Do not scale a numeric class.", default=True)
    normalize_attributes: bool = option("-I", "Do not scale the inputs.", default=True)
    reset: bool = option("-R", "Do not restart at half the rate on divergence.", default=True)
    decay: bool = option("-D", "Divide the learning rate by the epoch's number.", default=False)
    resume: bool = option("-resume", "Accepted as in Weka; no effect.", default=False)

    def validate(self) -> None:
        if self.gui:
            raise OptionError("MultilayerPerceptron has no editor window. Use -H in place of -G.")

    def supports(self) -> Capabilities:
        return replace(self.capabilities, min_rows=2 if self.validation_set_size else 1)

    def build(self, data: Instances) -> Model:
        if not data.header.inputs:
            return without_inputs(self, data)
        start, rows = self._untrained(data)
        rate = self.learning_rate
        while True:
            weights = start.weights.copy()
            if self._train(start.network(weights), weights, rows, rate):
                return replace(start, weights=weights)
            if not self.reset or rate <= 1e-6:
                raise DataError(_DIVERGES)
            rate /= 2

    def stages(self, data: Instances) -> Stages:
        if self.validation_set_size:
            raise OptionError("MultilayerPerceptron: -V chooses the epochs itself. Leave it out.")
        if not data.header.inputs:
            yield without_inputs(self, data)
            return None
        start, rows = self._untrained(data)
        yield start
        network = start.network(weights := start.weights.copy())
        for epoch in range(self.training_time):
            if not self._epochs(network, rows, self.learning_rate, epoch, epoch + 1):
                raise DataError(_DIVERGES)
            if epoch + 1 < self.training_time:
                yield replace(start, weights=weights.copy())
        return replace(start, weights=weights)

    def _untrained(self, data: Instances) -> tuple[PerceptronModel, _Rows]:
        refuse_huge(data, "MultilayerPerceptron")
        # A layer that is sized by a letter grows with the inputs or the classes.
        growing = bool(set(self.hidden_layers) & set("aiot"))
        if self.nominal_to_binary_filter:
            refuse_many_labels(data, "MultilayerPerceptron", paired=growing)
        if growing:
            refuse_many_classes(data, "MultilayerPerceptron")
        prior, random = ZeroR().build(data).prior, Random(self.seed)
        filters = [NominalToBinary()] if self.nominal_to_binary_filter else []
        coding, data = code_inputs(data.take(random.permutation(len(data))), filters)
        mids, halves, class_scale = self._scales(data)
        sizes = self._sizes(data.header)
        rows = _Rows(
            _scaled(data.without_class(), mids, halves),
            data.class_values.copy(),
            data.weights.copy(),
        )
        arrays = mids, halves, np.array(sizes), _initial_weights(sizes, random)
        return PerceptronModel(coding, *arrays, *class_scale, prior), rows

    def _scales(self, data: Instances) -> tuple[Floats, Floats, tuple[float, float]]:
        """The middle and half the range of each input, and of the class."""
        low, high = extremes(data)
        low, high = np.where(low <= high, [low, high], np.nan)
        mids, halves = (high + low) / 2, (high - low) / 2
        inputs, j = list(data.header.inputs), data.header.class_column
        target = (float(mids[j]), float(halves[j])) if self.normalize_numeric_class else (0.0, 1.0)
        if not self.normalize_attributes:
            return np.zeros(len(inputs)), np.ones(len(inputs)), target
        return mids[inputs], np.where(halves != 0, halves, 1)[inputs], target

    def _sizes(self, header: Header) -> list[int]:
        i, o = len(header.inputs), header.num_classes
        letters = {"a": (i + o) // 2, "i": i, "o": o, "t": i + o}
        words = self.hidden_layers.split(", ")
        sizes = [i, *(letters.get(word) or int(word) for word in words if word != "0"), o]
        cells = max(sum(map(math.prod, _shapes(sizes))), len(sizes) * max(sizes))
        limits.CELLS.check(4 * cells, f"A network with -H {self.hidden_layers}")
        return sizes

    def _train(self, network: Network, weights: Floats, rows: _Rows, rate: float) -> bool:
        """False if the network diverges."""
        if self.validation_set_size:
            return self._train_until_worse(network, weights, rows, rate)
        step = 1 + _WORK // (len(weights) * len(rows.targets))
        return all(
            self._epochs(network, rows, rate, first, min(first + step, self.training_time))
            for first in range(0, self.training_time, step)
        )

    def _epochs(self, network: Network, rows: _Rows, rate: float, first: int, stop: int) -> bool:
        checkpoint()
        decays = np.arange(first + 1.0, stop + 1) if self.decay else np.ones(stop - first)
        return math.isfinite(network.run(*rows, rate * rows.weights, decays, self.momentum))

    def _train_until_worse(
        self, network: Network, weights: Floats, rows: _Rows, rate: float
    ) -> bool:
        count = max(1, int(self.validation_set_size / 100 * len(rows.targets)))
        held, rest = _Rows(*(a[:count] for a in rows)), _Rows(*(a[count:] for a in rows))
        best, strikes, least, last = weights.copy(), 0, math.inf, math.inf
        for epoch in range(max(1, self.training_time - 1)):
            if not self._epochs(network, rest, rate, epoch, epoch + 1):
                return False
            error = network.error(*held)
            if error < least:
                best, strikes, least = weights.copy(), 0, error
            strikes, last = strikes + (not error < last), error
            if strikes > self.validation_threshold:
                break
        weights[:] = best
        return True


def _initial_weights(sizes: list[int], random: Random) -> Floats:
    """Small random weights, drawn in the order in which Weka makes and joins its nodes."""
    weights = np.empty(sum(map(math.prod, _shapes(sizes))))
    *hidden, last = _layers(weights, sizes)
    parts = [last[0], last[1:]]
    if hidden:
        parts[1:1] = [hidden[0][0], *(layer.T for layer in hidden[1:]), hidden[0][1:]]
    for part in parts:
        part[...] = (random.doubles(part.size) * 0.1 - 0.05).reshape(part.shape)
    return weights
