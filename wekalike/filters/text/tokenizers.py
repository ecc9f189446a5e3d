"""Tokenizers cut a text into the pieces that StringToWordVector counts."""

import re
from functools import cached_property
from typing import Self

from wekalike.core import Kind, Scheme, option
from wekalike.core.words import Words
from wekalike.errors import OptionError
from wekalike.javacompat.text import unescape

_DELIMITERS = " \r\n\t.,;:'\"()?!"
_LETTERS = re.compile("[A-Za-z]+")
# What Java's `trim` removes.
BLANKS = "".join(map(chr, range(33)))


class Tokenizer(Scheme, kind=Kind("tokenizer", hosts=["StringToWordVector"])):
    """Cuts a text into tokens."""

    def tokens(self, text: str) -> list[str]:
        """The words of a document, with repeats."""
        raise NotImplementedError(f"{type(self).__name__} must define tokens(text)")


class DelimitedTokenizer(Tokenizer):
    """A tokenizer that cuts at certain characters."""

    delimiters: str = option(
        "-delimiters",
        r"The characters between words; \t, \n and \r stand for a tab and line ends.",
        default=_DELIMITERS,
        convert=lambda text: text or _DELIMITERS,
    )

    @classmethod
    def from_words(cls, words: Words) -> Self:
        scheme = super().from_words(words)
        return scheme.replace(delimiters=unescape(scheme.delimiters))

    def to_args(self) -> list[str]:
        """Weka prints the delimiters as they are, even where they would be read back as others."""
        words = super().to_args()
        if unescape(self.delimiters) != self.delimiters:
            words[words.index("-delimiters") + 1] = self.delimiters.replace("\\", "\\\\")
        return words


class WordTokenizer(DelimitedTokenizer, name="weka.core.tokenizers.WordTokenizer"):
    """Cut the text into words at each delimiter."""

    def tokens(self, text: str) -> list[str]:
        # Three times as fast as a regular expression.
        first = self.delimiters[0]
        for delimiter in self.delimiters[1:]:
            text = text.replace(delimiter, first)
        return list(filter(None, text.split(first)))


class AlphabeticTokenizer(Tokenizer, name="weka.core.tokenizers.AlphabeticTokenizer"):
    """Take each run of the letters A to Z, in either case, as a word."""

    def tokens(self, text: str) -> list[str]:
        return _LETTERS.findall(text)


class GramTokenizer(Tokenizer):
    """A tokenizer that takes every run of a few neighbouring items."""

    flag_order = ("-max", "-min")

    n_gram_max_size: int = option("-max", "The longest run.", default=3, min=1, gui="NGramMaxSize")
    n_gram_min_size: int = option("-min", "The shortest run.", default=1, min=1, gui="NGramMinSize")

    def validate(self) -> None:
        if self.n_gram_min_size > self.n_gram_max_size:
            raise OptionError(f"{self.short_name()}: -min is above -max, which leaves no tokens.")

    def sizes(self, count: int) -> range:
        return range(self.n_gram_min_size, min(self.n_gram_max_size, count) + 1)


class NGramTokenizer(GramTokenizer, DelimitedTokenizer, name="weka.core.tokenizers.NGramTokenizer"):
    r"""Take every run of a few words, joined by spaces.

    The delimiters are the inside of a regular expression's brackets, so \W and 0-9 work.
    """

    def validate(self) -> None:
        super().validate()
        try:
            _ = self._separator
        except re.error as error:
            raise OptionError(
                "NGramTokenizer reads -delimiters as the inside of a regular expression's "
                f"brackets, and found a {error.msg}. Put a backslash before - and \\."
            ) from None

    @cached_property
    def _separator(self) -> re.Pattern[str]:
        inside = re.sub(
            r"(\\.)|([][&|~])", lambda match: match[1] or "\\" + match[2], self.delimiters
        )
        return re.compile(f"[{inside}]+", re.ASCII)

    def tokens(self, text: str) -> list[str]:
        words = list(filter(None, self._separator.split(text)))
        return [
            " ".join(run).strip(BLANKS)
            for size in reversed(self.sizes(len(words)))
            for run in zip(*(words[start:] for start in range(size)), strict=False)
        ]


class CharacterNGramTokenizer(GramTokenizer, name="weka.core.tokenizers.CharacterNGramTokenizer"):
    """Take every run of a few characters."""

    def tokens(self, text: str) -> list[str]:
        sizes, length = self.sizes(len(text)), len(text)
        return [
            text[start : start + size]
            for start in range(length)
            for size in sizes
            if start + size <= length
        ]
