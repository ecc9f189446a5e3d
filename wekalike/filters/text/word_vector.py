"""StringToWordVector: a numeric attribute for each word of some string attributes."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from wekalike import limits
from wekalike.core import FittedFilter, PassThrough, Transform, option
from wekalike.core.atomic import write_text
from wekalike.core.words import Words
from wekalike.data import Attribute, Floats, Header, Instances, Ints, SparseCells
from wekalike.errors import DataError, warn
from wekalike.filters.ranges import RangeFilter
from wekalike.filters.text.counting import Counts
from wekalike.filters.text.reading import WordChooser, WordReader
from wekalike.javacompat import log, ordered_sum


class WordVectors(Transform):
    """`columns` hold the text. Each word's value is multiplied by its `rarities` entry."""

    scheme: "WordFilter"
    columns: tuple[int, ...]
    words: tuple[str, ...]
    rarities: Floats
    mean_length: float | None = None

    def apply(self, data: Instances) -> Instances:
        return self.joined(data, self.weighted(self.scheme.counts(data, self.columns)))

    def weighted(self, counts: Counts) -> list[SparseCells]:
        """The values of the dictionary's words, before lengths are evened out.

        This uses up the blocks of `counts`, so that the text is never in memory twice.
        """
        places = {word: place for place, word in enumerate(self.words)}
        renumbered = np.array([places.get(word, -1) for word in counts.words], dtype=np.intp)
        return [self._weighted(counts.blocks.pop(0), renumbered) for _ in range(len(counts.blocks))]

    def _weighted(self, block: SparseCells, renumbered: Ints) -> SparseCells:
        kept = renumbered[block.columns] >= 0
        columns = renumbered[block.columns[kept]]
        values = block.values[kept] if self.scheme.output_word_counts else np.ones(len(columns))
        if self.scheme.tf_transform:
            values = log(values + 1)
        shape = block.shape[0], len(self.words)
        values = values * self.rarities[columns]
        return SparseCells.from_entries(block.rows[kept], columns, values, shape)

    def joined(self, data: Instances, blocks: list[SparseCells]) -> Instances:
        """The attributes that are not text, and then the words. This uses up the blocks."""
        others = data.select([j for j in range(len(data.attributes)) if j not in self.columns])
        left, old = others.sparse_cells(), others.header
        header = Header(old.relation, old.attributes + self._attributes, old.class_index)
        sizes = np.concatenate([np.diff(block.starts) for block in blocks])
        starts = left.starts + np.append(0, sizes.cumsum())
        columns, values, row = np.empty(starts[-1], dtype=np.intp), np.empty(starts[-1]), 0
        places = np.arange(len(left.values)) + (starts - left.starts)[left.rows]
        columns[places], values[places] = left.columns, left.values
        while blocks:
            block = blocks.pop(0)
            shifts = starts[row + 1 : row + 1 + block.shape[0]] - block.starts[1:]
            places = np.arange(len(block.values)) + shifts[block.rows]
            columns[places], values[places] = block.columns + left.width, self._evened(block)
            row += block.shape[0]
        return Instances(
            header, SparseCells(starts, columns, values, len(header.names)), data.weights
        )

    def _evened(self, block: SparseCells) -> Floats:
        if self.mean_length is None:
            return block.values
        return block.values * self.mean_length / _lengths(block)[block.rows]

    @cached_property
    def _attributes(self) -> tuple[Attribute, ...]:
        return tuple(Attribute(self.scheme.attribute_name_prefix + word) for word in self.words)


def _lengths(block: SparseCells) -> Floats:
    rows = np.repeat(np.arange(block.shape[0]), np.diff(block.starts))  # `rows` would be kept
    return np.sqrt(np.bincount(rows, block.values * block.values, block.shape[0]))


def _has_strings(header: Header) -> bool:
    return any(attribute.type == "string" for attribute in header.attributes)


class WordFilter(WordReader, RangeFilter):
    """A filter that gives each word of a dictionary a numeric attribute."""

    attribute_name_prefix: str = option(
        "-P", "Put this before each word in its attribute's name.", default="", always=False
    )
    output_word_counts: bool = option("-C", "Give counts, in place of 0 or 1.", default=False)
    tf_transform: bool = option(
        "-T", "Turn each value x into log(1 + x).", default=False, gui="TFTransform"
    )
    idf_transform: bool = option(
        "-I",
        "Multiply each value by log(documents / documents with the word).",
        default=False,
        gui="IDFTransform",
    )

    def fit(self, data: Instances) -> tuple[FittedFilter, Instances]:
        """As in Weka, `-R` then prints back as a plain list that fits this data."""
        header = data.header
        if not _has_strings(header):
            return super().fit(data)
        text = set(self.chosen(header, "string"))
        listed = (j for j in range(len(header.names)) if (j in text) != self.invert_selection)
        settled = self.replace(attribute_indices=",".join(str(j + 1) for j in listed))
        return RangeFilter.fit(settled, data)

    def text_columns(self, header: Header) -> tuple[int, ...]:
        columns = tuple(self.chosen(header, "string"))
        if not columns:
            warn(
                f"{self.short_name()} has no string attribute to work on. "
                "If the text was read as labels, as from a CSV file, use NominalToString first."
            )
        return columns

    def check_names(
        self, header: Header, columns: tuple[int, ...], dictionary: dict[str, int]
    ) -> None:
        limits.ATTRIBUTES.check(len(dictionary), f"The dictionary of {self.short_name()}")
        prefix = self.attribute_name_prefix
        for j, name in enumerate(header.names):
            if j not in columns and name.startswith(prefix) and name[len(prefix) :] in dictionary:
                raise DataError(
                    f"The word '{name[len(prefix) :]}' would take the name of the attribute "
                    f"'{name}'. Give the words a prefix, as with {self.short_name()} -P w_."
                )


class StringToWordVector(
    WordChooser, WordFilter, name="weka.filters.unsupervised.attribute.StringToWordVector"
):
    """Replace string attributes by a numeric attribute for each of their commonest words.

    The dictionary comes from the first batch. The other attributes move to the front, so the
    class is usually first in the output.
    """

    flag_order = (
        *("-R", "-V", "-P", "-W", "-prune-rate", "-C", "-T", "-I", "-N", "-L", "-stemmer"),
        *("-stopwords-handler", "-M", "-O", "-tokenizer", "-dictionary", "-binary-dict"),
    )

    periodic_pruning: float = option(
        "-prune-rate", "Accepted; as in Weka 3.9.7, it has no effect.", default=-1.0
    )
    normalize_doc_length: int = option(
        "-N",
        "1 or 2 scales each row to the mean length of the first batch.",
        default=0,
        choices=(0, 1, 2),
    )
    dictionary_file_to_save_to: str | None = option(
        "-dictionary",
        "Write the words and their document counts to this file.",
        default=None,
        file="write",
    )

    @classmethod
    def from_words(cls, words: Words) -> Self:
        """Old scripts have a bare `-N`, and `-S` for the list of stop words."""
        head = words.head
        if "-N" in head[:-1] and head[(place := head.index("-N")) + 1].startswith("-"):
            del head[place]
            warn("As in Weka 3.9.7, a bare -N does nothing. To even out the lengths, write -N 1.")
        if "-stopwords-handler" not in head and words.switch("-S"):
            head += ["-stopwords-handler", "weka.core.stopwords.Rainbow"]
            warn("Weka 3.9.7 has no -S here. It is taken as: -stopwords-handler Rainbow")
        return super().from_words(words)

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        columns = self.text_columns(data.header)
        if not _has_strings(data.header):
            return PassThrough(), data
        counts = self.counts(data, columns)
        dictionary = self.dictionary(data, counts)
        self.check_names(data.header, columns, dictionary.frequencies)
        words, rarities = tuple(dictionary.frequencies), dictionary.rarities(self.idf_transform)
        transform = WordVectors(self, columns, words, rarities)
        blocks = transform.weighted(counts)
        if self.normalize_doc_length:
            total = ordered_sum(np.concatenate([_lengths(block) for block in blocks]))
            transform = replace(transform, mean_length=total / max(len(data), 1))
        if path := self.dictionary_file_to_save_to:
            write_text(path, dictionary._replace(mean_length=transform.mean_length).lines())
        return transform, transform.joined(data, blocks)
