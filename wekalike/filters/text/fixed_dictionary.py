"""A dictionary that is made once, and word vectors over it."""

from collections.abc import Iterator

from wekalike.core import Saver, Transform, option
from wekalike.data import Instances, select_range
from wekalike.errors import DataError, FileError, OptionError
from wekalike.filters.ranges import range_option
from wekalike.filters.text.dictionary import read_dictionary
from wekalike.filters.text.reading import WordChooser
from wekalike.filters.text.word_vector import WordFilter, WordVectors
from wekalike.javacompat.text import java_order


class FixedDictionaryStringToWordVector(
    WordFilter, name="weka.filters.unsupervised.attribute.FixedDictionaryStringToWordVector"
):
    """Replace string attributes by a numeric attribute for each word of a dictionary file.

    StringToWordVector -dictionary and DictionarySaver write such files; a plain list of words
    will do too. As in Weka, stop words count if the dictionary has them.
    """

    row_by_row = True
    flag_order = (
        *("-I", "-T", "-R", "-P", "-dictionary", "-V", "-L", "-N", "-C"),
        *("-stemmer", "-stopwords-handler", "-tokenizer"),
    )

    dictionary_file: str | None = option("-dictionary", "The file.", default=None, file="read")
    normalize_doc_length: bool = option(
        "-N", "Scale each row to the mean length that the file states.", default=False
    )

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        if self.dictionary_file is None:
            raise OptionError(f"{self.short_name()} needs a file of words. Add -dictionary FILE.")
        frequencies, documents, mean_length = dictionary = read_dictionary(self.dictionary_file)
        if self.idf_transform and not (0 < documents < 2**63 and all(frequencies.values())):
            raise self._lacks("-I", "the numbers of documents", "")
        if self.normalize_doc_length and mean_length is None:
            raise self._lacks("-N", "the mean length of a document", " -N 1")
        columns = self.text_columns(data.header)
        self.check_names(data.header, columns, frequencies)
        rarities = dictionary.rarities(self.idf_transform)
        length = mean_length if self.normalize_doc_length else None
        transform = WordVectors(self, columns, tuple(frequencies), rarities, length)
        return transform, transform.apply(data)

    def _lacks(self, flag: str, figure: str, more_flags: str) -> FileError:
        return FileError(
            f"{flag} needs {figure}, which {self.dictionary_file} lacks. "
            f"Write the file with: StringToWordVector{more_flags} -dictionary FILE"
        )


class DictionarySaver(WordChooser, Saver, name="weka.core.converters.DictionarySaver"):
    """Writes the commonest words of string attributes, for FixedDictionaryStringToWordVector."""

    extensions = (".dict",)

    attribute_indices: str = range_option("-R")
    invert_selection: bool = option("-V", "Read the attributes outside the range.", default=False)
    periodic_pruning: int = option("-P", "Accepted; as in Weka 3.9.7, it has no effect.", default=0)
    keep_dictionary_sorted: bool = option(
        "-sort", "Sort the words; else they come as they are met.", default=False
    )

    def text(self, data: Instances) -> Iterator[str]:
        listed = select_range(
            self.attribute_indices, data.header.names, invert=self.invert_selection
        )
        columns = tuple(j for j in sorted(set(listed)) if data.attributes[j].type == "string")
        if not columns:
            raise DataError(
                "DictionarySaver has no string attribute to read. "
                "If the text was read as labels, as from a CSV file, use NominalToString first."
            )
        counts = self.counts(data, columns)
        chosen = self.dictionary(data, counts)
        met = (word for word in counts.words if word in chosen.frequencies)
        words = sorted(met, key=java_order) if self.keep_dictionary_sorted else met
        return chosen._replace(frequencies={w: chosen.frequencies[w] for w in words}).lines()
