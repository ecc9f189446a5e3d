"""Counting the words of documents, and choosing a dictionary from the counts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.data import Bools, Floats, Instances, Ints, SparseCells
from wekalike.data.arrays import sorted_distinct
from wekalike.javacompat.text import java_order

# Documents are handled in blocks of about so many tokens, to keep working memory small.
_BLOCK = 200_000


class Counts(NamedTuple):
    """How often each document has each of `words`: the rows of one block after another."""

    words: list[str]
    blocks: list[SparseCells]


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
    numbers = WordNumbers(form)
    blocks: list[SparseCells] = []
    found: list[int] = []
    ends = [0]
    for texts in rows:
        if len(found) > _BLOCK:
            blocks.append(_tally(found, ends, len(numbers.words)))
            limits.CELLS.check(sum(len(block.values) for block in blocks), "Counting these words")
            found, ends = [], [0]
        for text in texts:
            found += map(numbers.__getitem__, tokenize(text))
        ends.append(len(found))
    return Counts(list(numbers.words), [*blocks, _tally(found, ends, len(numbers.words))])


class WordNumbers(dict[str, int]):
    """For each token, the number of its word. Words are numbered as they are met."""

    def __init__(self, form: Callable[[str], str]) -> None:
        self.form = form
        self.words: dict[str, int] = {}

    def __missing__(self, token: str) -> int:
        number = self[token] = self.words.setdefault(self.form(token), len(self.words))
        return number


def _tally(words: list[int], ends: list[int], width: int) -> SparseCells:
    """Row i has the words `words[ends[i] : ends[i + 1]]`, with repeats."""
    offsets = np.arange(len(ends)) * width
    keys = np.array(words, dtype=np.intp) + np.repeat(offsets[:-1], np.diff(ends))
    cells, counts = np.unique(keys, return_counts=True)
    starts = np.searchsorted(cells, offsets)
    return SparseCells(starts, cells % max(width, 1), counts.astype(float), width)


def choose_words(
    counts: Counts, groups: Ints, stopwords: set[str], wanted: int, least: int
) -> dict[str, int]:
    """The dictionary, in Weka's order: each word with the number of documents that have it.

    Each group of rows (-1 is none) gives its `wanted` commonest words and all that tie with
    them. A word's documents count only in the groups that give it.
    """
    words = counts.words
    allowed = np.array([word not in stopwords for word in words], dtype=bool)
    frequencies, order = np.zeros(len(words), dtype=np.intp), []
    for group in sorted_distinct(groups[groups >= 0]):
        totals, users = _occurrences(counts, groups == group)
        totals *= allowed
        threshold = np.partition(totals, -wanted)[-wanted] if wanted <= len(words) else 0
        kept = totals >= max(threshold, least, 1)
        new = np.flatnonzero(kept & (frequencies == 0)).tolist()
        order += sorted(new, key=lambda number: java_order(words[number]))
        frequencies += users * kept
    return dict(zip((words[k] for k in order), frequencies[order].tolist(), strict=True))


def _occurrences(counts: Counts, rows: Bools) -> tuple[Floats, Ints]:
    """How often each word occurs in some rows, and in how many of them."""
    totals, users = np.zeros(len(counts.words)), np.zeros(len(counts.words), dtype=np.intp)
    first = 0
    for block in counts.blocks:
        inside = np.repeat(rows[first : first + block.shape[0]], np.diff(block.starts))
        np.add.at(totals, block.columns[inside], block.values[inside])
        np.add.at(users, block.columns[inside], 1)
        first += block.shape[0]
    return totals, users
