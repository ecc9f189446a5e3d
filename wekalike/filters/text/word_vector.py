"""StringToWordVector: a numeric attribute for each word of some string attributes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from wekalike import limits
from wekalike.core import FittedFilter, PassThrough, Transform, nested, option
from wekalike.core.atomic import write_text
from wekalike.core.words import Words
from wekalike.data import Attribute, Floats, Header, Instances, Ints, SparseCells
from wekalike.errors import DataError, OptionError, warn
from wekalike.filters.ranges import RangeFilter
from wekalike.filters.text.counting import Counts, choose_words, count_words, documents
from wekalike.filters.text.stemmers import Stemmer
from wekalike.filters.text.stopwords import StopwordsHandler
from wekalike.filters.text.tokenizers import Tokenizer
from wekalike.javacompat import java_double, log, ordered_sum


class WordVectors(Transform):
    """`columns` hold the text. Each word's value is multiplied by its `rarities` entry."""

    scheme: "StringToWordVector"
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


class StringToWordVector(
    RangeFilter, name="weka.filters.unsupervised.attribute.StringToWordVector"
):
    """Replace string attributes by a numeric attribute for each of their commonest words.

    The dictionary comes from the first batch. The other attributes move to the front, so the
    class is usually first in the output.
    """

    flag_order = ("-R", "-V")

    attribute_name_prefix: str = option(
        "-P", "Put this before each word in its attribute's name.", default="", always=False
    )
    words_to_keep: int = option(
        "-W", "How many words to keep for each class; more if they tie.", default=1000, min=1
    )
    periodic_pruning: float = option(
        "-prune-rate", "Accepted; as in Weka 3.9.7, it has no effect.", default=-1.0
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
    normalize_doc_length: int = option(
        "-N",
        "1 or 2 scales each row to the mean length of the first batch.",
        default=0,
        choices=(0, 1, 2),
    )
    lower_case_tokens: bool = option("-L", "Put the tokens in lower case.", default=False)
    stemmer: Stemmer = nested(
        "-stemmer", "The stemmer.", default="weka.core.stemmers.NullStemmer", show=str
    )
    stopwords_handler: StopwordsHandler = nested(
        "-stopwords-handler", "What to leave out.", default="weka.core.stopwords.Null", show=str
    )
    min_term_freq: int = option("-M", "Keep only words that occur this often.", default=1)
    do_not_operate_on_per_class_basis: bool = option(
        "-O", "Apply -W and -M to all rows together, not to each class.", default=False
    )
    tokenizer: Tokenizer = nested(
        "-tokenizer", "The tokenizer.", default="weka.core.tokenizers.WordTokenizer", show=str
    )
    dictionary_file_to_save_to: str | None = option(
        "-dictionary",
        "Write the words and their document counts to this file.",
        default=None,
        file="write",
    )
    save_dictionary_in_binary_form: bool = option(
        "-binary-dict", "Refused: Weka's binary dictionary is a Java object.", default=False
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

    def validate(self) -> None:
        if self.save_dictionary_in_binary_form:
            raise OptionError(
                "StringToWordVector cannot write a Java object. Leave out -binary-dict, "
                "and -dictionary writes text."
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

    def counts(self, data: Instances, columns: tuple[int, ...]) -> Counts:
        stem = self.stemmer.stem
        form: Callable[[str], str] = (
            (lambda token: stem(token.lower())) if self.lower_case_tokens else stem
        )
        return count_words(documents(data, columns), self.tokenizer.tokens, form)

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        columns = tuple(self.chosen(data.header, "string"))
        if not columns:
            warn(
                "StringToWordVector has no string attribute to work on. "
                "If the text was read as labels, as from a CSV file, use NominalToString first."
            )
            if not _has_strings(data.header):
                return PassThrough(), data
        counts, groups = self.counts(data, columns), self._groups(data)
        stopwords = self.stopwords_handler.stopwords(counts.words)
        dictionary = choose_words(counts, groups, stopwords, self.words_to_keep, self.min_term_freq)
        self._check_names(data.header, columns, dictionary)
        counted = int((groups >= 0).sum())
        frequencies = np.array(list(dictionary.values()), dtype=float)
        rarities = log(counted / frequencies) if self.idf_transform else np.ones(len(dictionary))
        transform = WordVectors(self, columns, tuple(dictionary), rarities)
        blocks = transform.weighted(counts)
        if self.normalize_doc_length:
            mean = ordered_sum(np.concatenate([_lengths(block) for block in blocks])) / max(
                len(data), 1
            )
            transform = replace(transform, mean_length=mean)
        self._save(dictionary, counted, transform.mean_length)
        return transform, transform.joined(data, blocks)

    def _groups(self, data: Instances) -> Ints:
        header = data.header
        if self.do_not_operate_on_per_class_basis or header.class_index is None:
            return np.zeros(len(data), dtype=np.intp)
        return (
            data.class_codes if header.class_attribute.is_nominal else np.zeros(len(data), np.intp)
        )

    def _check_names(
        self, header: Header, columns: tuple[int, ...], dictionary: dict[str, int]
    ) -> None:
        limits.ATTRIBUTES.check(len(dictionary), "The dictionary of StringToWordVector")
        prefix = self.attribute_name_prefix
        for j, name in enumerate(header.names):
            if j not in columns and name.startswith(prefix) and name[len(prefix) :] in dictionary:
                raise DataError(
                    f"The word '{name[len(prefix) :]}' would take the name of the attribute "
                    f"'{name}'. Give the words a prefix, as with StringToWordVector -P w_."
                )

    def _save(self, dictionary: dict[str, int], counted: int, mean_length: float | None) -> None:
        if self.dictionary_file_to_save_to is None:
            return
        lines = [f"@@@numDocs={counted}@@@\n"]
        if mean_length:
            lines.append(f"@@@{java_double(mean_length)}@@@\n")
        lines += (f"{word},{frequency}\n" for word, frequency in dictionary.items())
        write_text(self.dictionary_file_to_save_to, lines)
