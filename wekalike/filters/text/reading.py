"""The options that say what the words of a text are, and which of them to keep."""

from collections.abc import Callable

import numpy as np

from wekalike.core import Scheme, nested, option
from wekalike.data import Instances, Ints
from wekalike.errors import OptionError
from wekalike.filters.text.counting import Counts, choose_words, count_words, documents
from wekalike.filters.text.dictionary import Dictionary
from wekalike.filters.text.stemmers import Stemmer
from wekalike.filters.text.stopwords import StopwordsHandler
from wekalike.filters.text.tokenizers import Tokenizer


class WordReader(Scheme):
    """A scheme that cuts text into words, and reads or writes a dictionary of them."""

    lower_case_tokens: bool = option("-L", "Put the tokens in lower case.", default=False)
    stemmer: Stemmer = nested(
        "-stemmer", "The stemmer.", default="weka.core.stemmers.NullStemmer", show=str
    )
    stopwords_handler: StopwordsHandler = nested(
        "-stopwords-handler", "What to leave out.", default="weka.core.stopwords.Null", show=str
    )
    tokenizer: Tokenizer = nested(
        "-tokenizer", "The tokenizer.", default="weka.core.tokenizers.WordTokenizer", show=str
    )
    save_dictionary_in_binary_form: bool = option(
        "-binary-dict", "Refused: Weka's binary dictionary is a Java object.", default=False
    )

    def validate(self) -> None:
        if self.save_dictionary_in_binary_form:
            raise OptionError(
                f"{self.short_name()} cannot read or write a Java object. Leave out -binary-dict, "
                "and the dictionary is text."
            )

    def counts(self, data: Instances, columns: tuple[int, ...]) -> Counts:
        stem = self.stemmer.stem
        form: Callable[[str], str] = (
            (lambda token: stem(token.lower())) if self.lower_case_tokens else stem
        )
        return count_words(documents(data, columns), self.tokenizer.tokens, form)


class WordChooser(WordReader):
    """A scheme that makes a dictionary of the commonest words."""

    words_to_keep: int = option(
        "-W", "How many words to keep for each class; more if they tie.", default=1000, min=1
    )
    min_term_freq: int = option("-M", "Keep only words that occur this often.", default=1)
    do_not_operate_on_per_class_basis: bool = option(
        "-O", "Apply -W and -M to all rows together, not to each class.", default=False
    )

    def dictionary(self, data: Instances, counts: Counts) -> Dictionary:
        groups, stopwords = self._groups(data), self.stopwords_handler.stopwords(counts.words)
        chosen = choose_words(counts, groups, stopwords, self.words_to_keep, self.min_term_freq)
        return Dictionary(chosen, int((groups >= 0).sum()))

    def _groups(self, data: Instances) -> Ints:
        header = data.header
        if self.do_not_operate_on_per_class_basis or header.class_index is None:
            return np.zeros(len(data), dtype=np.intp)
        return (
            data.class_codes if header.class_attribute.is_nominal else np.zeros(len(data), np.intp)
        )
