"""Counting the words of documents, and choosing a dictionary from the counts."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.data import Instances, Ints, SparseCells
from wekalike.javacompat.text import java_order


class Counts(NamedTuple):
    """How often each document has each of `words`."""

    words: list[str]
    cells: SparseCells


def documents(data: Instances, columns: Sequence[int]) -> Iterator[list[str]]:
    """The texts of each row, without those that are missing."""
    texts = [data.attributes[j].labels for j in columns]
    codes = np.array([data.column(j) for j in columns]).reshape(len(columns), len(data))
    for row in codes.T.tolist():
        yield [known[int(code)] for known, code in zip(texts, row, strict=True) if code == code]


def count_words(
    rows: Iterable[list[str]], tokenize: Callable[[str], list[str]], form: Callable[[str], str]
) -> Counts:
    """Count the tokens of each row under their `form`, which is asked once for each token."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    found, ends, most = array("i"), [0], limits.CELLS.value
    for texts in rows:
        for text in texts:
            found.fromlist(list(map(numbers.__getitem__, tokenize(text))))
        ends.append(len(found))
        if len(found) > most:
            limits.CELLS.check(len(found), "Counting the words of this text")
    words: defaultdict[str, int] = defaultdict(count().__next__)
    merged = np.array([words[form(token)] for token in numbers], dtype=np.intp)
    return Counts(list(words), _tally(merged[np.asarray(found)], np.array(ends), len(words)))


def _tally(words: Ints, ends: Ints, width: int) -> SparseCells:
    """Row i has the words `words[ends[i] : ends[i + 1]]`, with repeats. This overwrites `words`."""
    offsets = np.arange(len(ends)) * width
    words += np.repeat(offsets[:-1], np.diff(ends))
    words.sort()
    firsts = np.flatnonzero(np.append(True, words[1:] != words[:-1])[: len(words)])
    cells, counts = words[firsts], np.diff(firsts, append=len(words))
    return SparseCells(np.searchsorted(cells, offsets), cells % max(width, 1), counts, width)


def choose_words(
    counts: Counts, groups: Ints, stopwords: set[str], wanted: int, least: int
) -> dict[str, int]:
    """The dictionary, in Weka's order: each word with the number of documents that have it.

    Each group of rows (-1 is none) gives its `wanted` commonest words and all that tie with
    them. A word's documents count only in the groups that give it.
    """
    words = counts.words
    allowed = np.array([word not in stopwords for word in words], dtype=bool)
    dictionary: dict[str, int] = {}
    for group in np.unique(groups[groups >= 0]):
        inside = np.repeat(groups == group, np.diff(counts.cells.starts))
        columns = counts.cells.columns[inside]
        totals = np.bincount(columns, counts.cells.values[inside], len(words)) * allowed
        threshold = np.partition(totals, -wanted)[-wanted] if wanted <= len(words) else 0
        kept = np.flatnonzero(totals >= max(threshold, least, 1))
        frequencies = np.bincount(columns, minlength=len(words))[kept]
        given = dict(zip((words[k] for k in kept.tolist()), frequencies.tolist(), strict=True))
        for word in sorted(given, key=java_order):
            dictionary[word] = dictionary.get(word, 0) + given[word]
    return dictionary
