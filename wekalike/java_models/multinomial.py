"""The kinds of naive Bayes for word counts."""

import numpy as np

from wekalike import limits
from wekalike.classifiers.bayes.multinomial import (
    MultinomialCounts,
    MultinomialModel,
    NaiveBayesMultinomial,
    NaiveBayesMultinomialUpdateable,
)
from wekalike.classifiers.bayes.multinomial_text import (
    MultinomialTextModel,
    NaiveBayesMultinomialText,
)
from wekalike.data import Header
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader
from wekalike.java_models.rows import no_rows
from wekalike.java_models.stopwords import without_stopwords

_NAME, _TABLE = "weka.classifiers.bayes.NaiveBayesMultinomial", "m_probOfWordGivenClass"


def _multinomial(
    saved: JavaObject, scheme: NaiveBayesMultinomial, header: Header
) -> MultinomialModel:
    classes = header.num_classes
    log_shares = saved.floats(_TABLE, classes, len(header.attributes))
    priors = saved.floats("m_probOfClass", classes)
    return MultinomialModel(priors, log_shares, scheme.num_decimal_places)


def _updateable(
    saved: JavaObject, scheme: NaiveBayesMultinomialUpdateable, header: Header
) -> MultinomialCounts:
    """The same fields hold counts here. An update with no rows works out their logarithms."""
    held, totals = (
        _multinomial(saved, scheme, header),
        saved.floats("m_wordsPerClass", header.num_classes),
    )
    counted = MultinomialCounts(**vars(held), counts=held.log_shares, totals=totals)
    return scheme.update(counted, no_rows(header))


def _word_counts(saved: JavaObject, classes: int) -> list[dict[str, float]]:
    """For each class, its words in order of entry."""
    by_class = {}
    for key, words in saved.pairs(_TABLE):
        label = saved.member(key, _TABLE, "java.lang.Integer").whole("value")
        by_class[label] = {
            word: saved.member(count, _TABLE, f"{saved.name}$Count").number("m_count")
            for word, count in saved.member(words, _TABLE).claimed().entries()
        }
        saved.require(all(type(word) is str for word in by_class[label]), _TABLE)
    saved.require(sorted(by_class) == [*range(classes)], _TABLE)
    return [by_class[label] for label in range(classes)]


def _text(
    saved: JavaObject, scheme: NaiveBayesMultinomialText, header: Header
) -> MultinomialTextModel:
    saved.require(saved.number("m_leplace") == 1, "m_leplace")
    tables, places = _word_counts(saved, header.num_classes), dict[str, int]()
    entries = tuple(
        np.array([places.setdefault(word, len(places)) for word in table], dtype=np.intp)
        for table in tables
    )
    limits.CELLS.check(len(tables) * len(places), "Counting each word in each class")
    counts = np.zeros((len(tables), len(places)))
    for row, listed, table in zip(counts, entries, tables, strict=True):
        row[listed] = list(table.values())
    totals, priors = saved.floats("m_wordsPerClass"), saved.floats("m_probOfClass")
    seen = int(saved.number("m_t")) - 1
    scheme = without_stopwords(scheme)
    return MultinomialTextModel(scheme, tuple(places), counts, entries, totals, priors, seen)


READERS = [
    JavaReader(_NAME, _multinomial, headers=("m_headerInfo",)),
    JavaReader(f"{_NAME}Updateable", _updateable, headers=("m_headerInfo",)),
    JavaReader(f"{_NAME}Text", _text, headers=("m_data",)),
]
