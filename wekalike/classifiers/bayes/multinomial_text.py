"""NaiveBayesMultinomialText: multinomial naive Bayes on raw text."""

from dataclasses import replace

import numpy as np

from wekalike import limits
from wekalike.classifiers import _online
from wekalike.classifiers.distributions import softmax
from wekalike.classifiers.functions.inputs import product
from wekalike.classifiers.words import TextLearner
from wekalike.core import Capabilities, Model, Updateable
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.data.arrays import sorted_distinct
from wekalike.filters.text.stopwords import StopList
from wekalike.javacompat import java_double, log, string_hash
from wekalike.javacompat.text import hash_order

_MOST_WORDS_SHOWN = 150_000
_ABSENT = "<laplace=1>"


class MultinomialTextModel(Model):
    """`counts` is indexed by class and word, and is 0 where pruning took the word from the class.

    `entries` has each class's words in order of entry, and `seen` counts the rows so far.
    """

    scheme: "NaiveBayesMultinomialText"
    words: tuple[str, ...]
    counts: Floats
    entries: tuple[Ints, ...]
    totals: Floats
    priors: Floats
    seen: int = 0
    stops: StopList | None = None

    def __post_init__(self) -> None:
        classes = len(self.entries)
        if not (
            self.counts.shape == (classes, len(set(self.words)))
            and self.totals.shape == self.priors.shape == (classes,)
            and (self.counts >= 0).all()
            and all(
                np.array_equal(np.sort(listed), np.flatnonzero(row))
                for listed, row in zip(self.entries, self.counts, strict=True)
            )
        ):
            raise ValueError("the tables of words do not agree")

    def distribution(self, data: Instances) -> Floats:
        bags = self.scheme.bags(data, self.words, self.stops)
        bags = bags.only(bags.words < len(self.words))
        shares = self.scheme.shares(bags)
        logs = log(np.where(self.counts > 0, self.counts, 1))
        cells = SparseCells(bags.starts, bags.words, shares, len(self.words))
        scores = product(cells, logs.T, log(self.priors))
        scores -= np.outer(bags.sums(shares), log(np.where(self.totals > 0, self.totals, 1)))
        return softmax(scores)

    def describe(self, header: Header) -> str:
        labels = header.class_attribute.labels
        lines = [f"Dictionary size: {len(self.words)}\n", "The independent frequency of a class"]
        lines += ["-" * 38, *map("{}\t{}".format, labels, map(java_double, self.priors))]
        if len(self.words) > _MOST_WORDS_SHOWN:
            lines.append("\nFrequency table ommitted due to size")  # Weka's spelling
            return "\n".join(lines) + "\n"
        lines += ["\nThe frequency of a word given the class", "-" * 41]
        lines.append("".join(map(_cell, labels)))
        order = list(dict.fromkeys(np.concatenate(self.entries).tolist()))
        counts = self.counts.T.tolist()
        distinct = sorted_distinct(self.counts).tolist()
        cells = {count: _cell(java_double(count) if count else _ABSENT) for count in distinct}
        for place in hash_order([string_hash(self.words[k]) for k in order]):
            lines.append("".join(map(cells.__getitem__, counts[order[place]])))
            lines[-1] += self.words[order[place]]
        return "\n".join(lines) + "\n"


def _cell(text: str) -> str:
    return f"{text:>11.11}\t"


class NaiveBayesMultinomialText(
    TextLearner, Updateable, name="weka.classifiers.bayes.NaiveBayesMultinomialText"
):
    """Multinomial naive Bayes on the words of the string attributes. It ignores the others."""

    capabilities = Capabilities(string=True, weights=True, min_rows=0)

    def build(self, data: Instances) -> MultinomialTextModel:
        classes = data.header.num_classes
        entries = (np.empty(0, dtype=np.intp),) * classes
        tables = np.empty((classes, 0)), entries, np.zeros(classes), np.ones(classes)
        empty = MultinomialTextModel(self, (), *tables, stops=StopList.of(self.stopwords_handler))
        return self._added(empty, data, prune=True)

    def update(self, model: Model, data: Instances) -> MultinomialTextModel:
        assert isinstance(model, MultinomialTextModel)
        return self._added(model, data.labelled(), prune=False)

    def finish(self, model: Model) -> MultinomialTextModel:
        assert isinstance(model, MultinomialTextModel)
        tables = _Tables(model, list(model.words))
        tables.counter.prune()
        return tables.model()

    def _added(
        self, model: MultinomialTextModel, data: Instances, prune: bool
    ) -> MultinomialTextModel:
        bags, priors = self.bags(data, model.words, model.stops), model.priors.copy()
        np.add.at(priors, data.class_codes, data.weights)
        tables = _Tables(
            replace(model, priors=priors, seen=model.seen + len(data)), bags.vocabulary
        )
        rows = bags.starts, bags.words, self.shares(bags)
        tables.counter.run(rows, data.class_codes, model.seen, self.periodic_pruning)
        if prune:
            tables.counter.prune()
        return tables.model()


class _Tables:
    """A model's tables, with room for a larger vocabulary, while the `counter` changes them."""

    def __init__(self, model: MultinomialTextModel, vocabulary: list[str]) -> None:
        shape = len(model.entries), len(vocabulary)
        limits.CELLS.check(shape[0] * shape[1], "Counting each word in each class")
        self.start, self.vocabulary, self.totals = model, vocabulary, model.totals.astype(float)
        self.counts, self.listed = np.zeros(shape), np.zeros(shape, dtype=np.intp)
        self.counts[:, : len(model.words)] = model.counts
        self.sizes = np.array(list(map(len, model.entries)), dtype=np.intp)
        for row, entries in zip(self.listed, model.entries, strict=True):
            row[: len(entries)] = entries
        least = model.scheme.min_word_frequency
        self.counter = _online.WordTables(self.counts, self.totals, self.listed, self.sizes, least)

    def model(self) -> MultinomialTextModel:
        kept = self.counts.any(axis=0)
        places, lists = kept.cumsum() - 1, zip(self.listed, self.sizes, strict=True)
        return replace(
            self.start,
            words=tuple(self.vocabulary[k] for k in np.flatnonzero(kept).tolist()),
            counts=self.counts[:, kept],
            entries=tuple(places[row[:size]] for row, size in lists),
            totals=self.totals,
        )
