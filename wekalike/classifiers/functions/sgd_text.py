"""SGDText: a linear model of raw text, learned by stochastic gradient descent."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers import _online
from wekalike.classifiers.functions.sgd import LOSSES, DescentLine, GradientDescent, reached
from wekalike.classifiers.words import TextLearner
from wekalike.core import Capabilities, Model, option
from wekalike.data import Bools, Floats, Header, Instances
from wekalike.filters.text.stopwords import StopList
from wekalike.javacompat import Random, java_double
from wekalike.monitor import checkpoint


class SGDTextModel(Model):
    """Each of `words` has a count, and a weight in `line`. `calibration` maps its output."""

    scheme: "SGDText"
    words: tuple[str, ...]
    counts: Floats
    line: DescentLine
    calibration: DescentLine | None
    stops: StopList | None = None

    def __post_init__(self) -> None:
        if not self.counts.shape == self.line.weights.shape == (len(set(self.words)),):
            raise ValueError("SGDText needs one count and one weight for each word")
        if self.calibration and self.calibration.weights.shape != (1,):
            raise ValueError("SGDText's calibration needs one weight")

    def active(self) -> Bools:
        """Which words are common and weighty enough to be used."""
        weighty = np.abs(self.line.weights) >= self.scheme.min_absolute_coefficient_value
        return weighty & (self.counts >= self.scheme.min_word_frequency)

    def distribution(self, data: Instances) -> Floats:
        bags, line = self.scheme.bags(data, self.words, self.stops), self.line
        weights = _padded(np.where(self.active(), line.weights, 0), len(bags.vocabulary))
        outputs = bags.sums(self.scheme.shares(bags) * weights[bags.words]) + line.bias
        if self.calibration:
            line = self.calibration
            outputs = outputs * line.weights[0] + line.bias
        return line.distribution(outputs, data.header.num_classes)

    def describe(self, header: Header) -> str:
        pairs = zip(self.words, self.counts.tolist(), strict=True)
        terms = [f"{word} {java_double(count)}" for word, count in pairs]
        return (
            f"SGDText:\n\nLoss function: {LOSSES[self.line.loss]}\n\n"
            f"Dictionary size: {len(terms)}\n\n{self.line.equation(header, terms)}"
        )


class SGDText(GradientDescent, TextLearner, name="weka.classifiers.functions.SGDText"):
    """A linear SVM or logistic regression on the words of the string attributes.

    The command line streams the whole file in one pass, unless it is given -force-batch-training.
    """

    capabilities = Capabilities(
        string=True, multiclass=False, weights=True, unlabelled=True, min_rows=0
    )
    flag_order = (
        *("-F", "-output-probs", "-L", "-R", "-E", "-W", "-P", "-M", "-min-coeff", "-normalize"),
        *("-norm", "-lnorm", "-lowercase", "-stopwords-handler", "-tokenizer", "-stemmer", "-S"),
    )

    loss_function: str = option(
        "-F", "What is minimised.", default="hinge", choices={"0": "hinge", "1": "log"}
    )
    output_probs_for_svm: bool = option(
        "-output-probs",
        "With hinge loss, pass the output to a second model. For probabilities, use -F 1.",
        default=False,
        gui="outputProbsForSVM",
    )
    min_absolute_coefficient_value: float = option(
        "-min-coeff", "Prune words with a smaller weight.", default=1e-3
    )

    def build(self, data: Instances) -> SGDTextModel:
        calibrates = self.output_probs_for_svm and self.loss_function == "hinge"
        line = DescentLine(self.loss_function, np.empty(0), batch=len(data))
        # Weka means this for a logistic model, but its loss stays the hinge.
        calibration = DescentLine("hinge", np.zeros(1)) if calibrates else None
        stops = StopList.of(self.stopwords_handler)
        model = SGDTextModel(self, (), np.empty(0), line, calibration, stops)
        data = data.take(Random(self.seed).permutation(len(data)))
        return self.finish(self._trained(model, data.labelled(), self.epochs))

    def update(self, model: Model, data: Instances) -> SGDTextModel:
        assert isinstance(model, SGDTextModel)
        return self._trained(model, data.labelled(), 1)

    def finish(self, model: Model) -> SGDTextModel:
        assert isinstance(model, SGDTextModel)
        kept = np.flatnonzero(model.active())
        line = replace(model.line, weights=model.line.weights[kept])
        words = tuple(model.words[k] for k in kept.tolist())
        return replace(model, words=words, counts=model.counts[kept], line=line)

    def _trained(self, model: SGDTextModel, data: Instances, epochs: int) -> SGDTextModel:
        bags, calibration = self.bags(data, model.words, model.stops), model.calibration
        weights = _padded(model.line.weights, len(bags.vocabulary))
        counts = _padded(model.counts, len(bags.vocabulary))
        descent = self.descent(model.line, weights, epochs * len(data))
        limits = self.min_word_frequency, self.min_absolute_coefficient_value, self.periodic_pruning
        dictionary = _online.WordDescent(descent, counts, len(model.words), limits)
        rows = bags.starts, bags.words, bags.counts, self.values(bags), self.shares(bags)
        targets, outputs = np.ascontiguousarray(data.class_values), np.empty(len(data))
        for epoch in range(epochs if len(data) else 0):
            checkpoint()
            dictionary.run(rows, targets, epoch == 0, outputs)
            calibration = calibration and self._calibrated(calibration, outputs, targets)
        line, kept = reached(model.line, descent, weights), np.array(dictionary.listed)
        kept = kept[: dictionary.size]
        words = tuple(bags.vocabulary[k] for k in kept.tolist())
        line = replace(line, weights=weights[kept])
        return SGDTextModel(self, words, counts[kept], line, calibration, model.stops)

    def _calibrated(self, line: DescentLine, outputs: Floats, targets: Floats) -> DescentLine:
        weights, count = line.weights.astype(float), len(outputs)
        descent = self.descent(line, weights, count)
        descent.run(np.arange(count + 1), np.zeros(count, dtype=np.intp), outputs, targets)
        return reached(line, descent, weights)


def _padded(values: Floats, size: int) -> Floats:
    return np.append(values, np.zeros(size - len(values)))
