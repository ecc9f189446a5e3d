"""What the learners that read raw text share: their options, and documents as bags of words."""

import threading
from collections.abc import Sequence
from itertools import count, filterfalse
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wekalike.classifiers import _online
from wekalike.core import Classifier, nested, option
from wekalike.data import Attribute, Bools, Floats, Instances, Ints
from wekalike.data.sparse import gather
from wekalike.errors import DataError
from wekalike.filters.text.counting import WordNumbers, documents
from wekalike.filters.text.stemmers import Stemmer
from wekalike.filters.text.stopwords import StopList, StopwordsHandler
from wekalike.filters.text.tokenizers import Tokenizer


class Bags(NamedTuple):
    """Document i has `words[starts[i] : starts[i + 1]]`, in order of their first occurrence.

    `words` index the `vocabulary`, and `counts` are their occurrences times the row's weight.
    """

    vocabulary: list[str]
    starts: Ints
    words: Ints
    counts: Floats

    @property
    def rows(self) -> Ints:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def only(self, kept: Bools) -> "Bags":
        starts = np.append(0, kept.cumsum())[self.starts]
        return Bags(self.vocabulary, starts, self.words[kept], self.counts[kept])

    def sums(self, values: Floats) -> Floats:
        """The sum of each document's values, added in order."""
        return np.bincount(self.rows, values, len(self.starts) - 1).astype(float)


class _Corpus:
    """The documents that one learner has read, so that no fold reads one again."""

    def __init__(self, learner: "TextLearner", stops: StopList) -> None:
        stem, lower = learner.stemmer.stem, learner.lowercase_tokens
        form = (lambda token: stem(token.lower())) if lower else stem
        self.stops, self.lock = stops, threading.Lock()
        self.numbers = WordNumbers(learner.tokenizer.tokens, form)
        self.known: dict[tuple[str, ...], int] = {}
        # The bags of the known documents, one after another: a row of words, and one of counts.
        self.starts, self.entries = np.zeros(1, dtype=np.intp), np.empty((2, 0), np.int32)
        self.allowed = np.empty(0, dtype=bool)

    def read(self, data: Instances, columns: list[int]) -> Bags:
        asked = list(documents(data, columns))
        with self.lock:
            self._learn(list(filterfalse(self.known.__contains__, dict.fromkeys(asked))))
            rows = np.fromiter(map(self.known.__getitem__, asked), np.intp, len(asked))
            places, starts = gather(self.starts, rows)
            words, counts = self.entries.take(places, axis=1)
            vocabulary = list(self.numbers.words)
            if new := vocabulary[len(self.allowed) :]:
                stopped = self.stops.among(new)
                self.allowed = np.append(self.allowed, [word not in stopped for word in new])
            allowed = self.allowed
        found = Bags(vocabulary, starts, words, counts * np.repeat(data.weights, np.diff(starts)))
        return found if allowed.all() else found.only(allowed[words])

    def _learn(self, new: list[tuple[str, ...]]) -> None:
        if not new:
            return
        starts, entries = [self.starts], [self.entries]
        for words, ends in self.numbers.blocks(new):
            bags = np.empty((2, len(words)), np.int32)
            _online.fill_bags(words, ends, np.full(len(self.numbers.words), -1, np.intp), bags)
            starts.append(starts[-1][-1] + ends[1:])
            entries.append(bags[:, : ends[-1]].copy())
        self.starts, self.entries = np.concatenate(starts), np.concatenate(entries, axis=1)
        self.known.update(zip(new, count(len(self.known))))


# A corpus lives as long as the attribute that holds its texts, which all folds share.
_corpora: WeakKeyDictionary[Attribute, dict[object, _Corpus]] = WeakKeyDictionary()


class TextLearner(Classifier):
    """A classifier that cuts the string attributes into words itself, and ignores the others."""

    use_word_frequencies: bool = option("-W", "Count words, in place of 0 or 1.", default=False)
    periodic_pruning: int = option(
        "-P", "Prune the dictionary after so many rows; 0 only at the end.", default=0
    )
    min_word_frequency: float = option("-M", "Prune words with a lower count.", default=3.0)
    normalize_doc_length: bool = option(
        "-normalize", "Scale each document to one length.", default=False
    )
    norm: float = option("-norm", "That length.", default=1.0, min=0, max=1e100)
    l_norm: float = option(
        "-lnorm", "The p of the norm that measures it.", default=2.0, min=0.01, max=100, gui="LNorm"
    )
    lowercase_tokens: bool = option("-lowercase", "Put the tokens in lower case.", default=False)
    stopwords_handler: StopwordsHandler = nested(
        "-stopwords-handler", "What to leave out.", default="weka.core.stopwords.Null", show=str
    )
    tokenizer: Tokenizer = nested(
        "-tokenizer", "The tokenizer.", default="weka.core.tokenizers.WordTokenizer", show=str
    )
    stemmer: Stemmer = nested(
        "-stemmer", "The stemmer.", default="weka.core.stemmers.NullStemmer", show=str
    )

    def bags(self, data: Instances, known: Sequence[str], stops: StopList | None) -> Bags:
        """The rows' documents. Their vocabulary starts with the `known` words.

        `stops` are the model's. One that was read from Weka has none, and asks the handler.
        """
        if (data.weights < 0).any():
            raise DataError(f"{self.short_name()} cannot count words with a negative row weight.")
        found = self._read(data, stops or StopList.of(self.stopwords_handler))
        places = {word: place for place, word in enumerate(known)}
        used = np.flatnonzero(np.bincount(found.words, minlength=len(found.vocabulary)))
        numbers = np.zeros(len(found.vocabulary), dtype=np.intp)
        numbers[used] = [places.setdefault(found.vocabulary[k], len(places)) for k in used.tolist()]
        return Bags(list(places), found.starts, numbers[found.words], found.counts)

    def _read(self, data: Instances, stops: StopList) -> Bags:
        columns = [j for j in data.header.inputs if data.attributes[j].type == "string"]
        shared = _corpora.setdefault(data.attributes[columns[0]], {}) if columns else {}
        dropped = stops.words, stops.patterns, stops.others
        key = self.tokenizer, self.stemmer, self.lowercase_tokens, dropped
        return shared.setdefault(key, _Corpus(self, stops)).read(data, columns)

    def values(self, bags: Bags) -> Floats:
        """What each word of each document counts for."""
        return bags.counts if self.use_word_frequencies else np.ones(len(bags.counts))

    def shares(self, bags: Bags) -> Floats:
        """The `values`, scaled if the documents are to have one length."""
        values = self.values(bags)
        if not self.normalize_doc_length:
            return values
        lengths = bags.sums(values**self.l_norm) ** (1 / self.l_norm)
        return np.asarray(values * (self.norm / np.where(lengths > 0, lengths, np.inf))[bags.rows])
