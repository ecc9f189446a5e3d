"""Counting the words of documents, and choosing a dictionary from the counts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.data import Bools, Floats, Instances, Ints, SparseCells
from wekalike.data.arrays import sorted_distinct
from wekalike.javacompat.text import java_order
from wekalike.monitor import checkpoint

# Documents are handled in blocks of about so many tokens, to keep working memory small.
_BLOCK = 200_000


class Counts(NamedTuple):
    """How often each document has each of `words`: the rows of one block after another."""

    words: list[str]
    blocks: list[SparseCells]


def documents(data: Instances, columns: Sequence[int]) -> Iterator[tuple[str, ...]]:
    """The texts of each row, without those that are missing."""
    texts = [data.attributes[j].labels for j in columns]
    codes = np.array([data.column(j) for j in columns]).reshape(len(columns), len(data))
    if texts and not np.isnan(codes).any():
        by_column = zip(texts, codes.astype(np.intp).tolist(), strict=True)
        return zip(*(map(known.__getitem__, each) for known, each in by_column), strict=True)
    return (
        tuple(known[int(code)] for known, code in zip(texts, row, strict=True) if code == code)
        for row in codes.T.tolist()
    )


def count_words(
    rows: Iterable[Sequence[str]], tokenize: Callable[[str], list[str]], form: Callable[[str], str]
) -> Counts:
    """Count the tokens of each row under their `form`, which is asked once for each token."""
    numbers = WordNumbers(tokenize, form)
    blocks: list[SparseCells] = []
    for words, ends in numbers.blocks(rows):
        blocks.append(_tally(words, ends, len(numbers.words)))
        limits.CELLS.check(sum(len(block.values) for block in blocks), "Counting these words")
    return Counts(list(numbers.words), blocks)


class WordNumbers:
    """Numbers the words as they are met. A word is the `form` of a token."""

    def __init__(self, tokenize: Callable[[str], list[str]], form: Callable[[str], str]) -> None:
        self.tokenize, self.form = tokenize, form
        self.tokens: dict[str, int] = defaultdict(count().__next__)
        self.words: dict[str, int] = defaultdict(count().__next__)
        self.by_token = np.empty(0, dtype=np.intp)

    def blocks(self, rows: Iterable[Sequence[str]]) -> Iterator[tuple[Ints, Ints]]:
        """One or more blocks, whose row i has the `words[ends[i] : ends[i + 1]]`, with repeats."""
        found: list[int] = []
        ends = [0]
        for texts in rows:
            if len(found) > _BLOCK:
                yield self._words_of(found), np.array(ends, dtype=np.intp)
                found, ends = [], [0]
            for text in texts:
                found += map(self.tokens.__getitem__, self.tokenize(text))
            ends.append(len(found))
        yield self._words_of(found), np.array(ends, dtype=np.intp)

    def _words_of(self, tokens: list[int]) -> Ints:
        checkpoint()
        forms = map(self.form, islice(self.tokens, len(self.by_token), None))
        new = np.fromiter(map(self.words.__getitem__, forms), np.intp)
        self.by_token = np.append(self.by_token, new)
        return self.by_token[np.fromiter(tokens, np.intp, len(tokens))]


def _tally(words: Ints, ends: Ints, width: int) -> SparseCells:
    offsets = np.arange(len(ends)) * width
    cells, counts = np.unique(words + np.repeat(offsets[:-1], np.diff(ends)), return_counts=True)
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
