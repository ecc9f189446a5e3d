"""Weka's dictionary files: lines of `word,documents`, after marks with figures of the corpus."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.data import Floats
from wekalike.errors import FileError
from wekalike.filters.text.stopwords import file_text
from wekalike.javacompat import java_double, log, parse_double

_MARK = re.compile(r"@@@(numDocs=)?(.*)@@@")


class Dictionary(NamedTuple):
    """How many documents have each word, how many there were, and their mean length."""

    frequencies: dict[str, int]
    documents: int = 0
    mean_length: float | None = None

    def rarities(self, by_documents: bool) -> Floats:
        """The factor of each word: its inverse document frequency, or else 1."""
        counts = np.array(list(self.frequencies.values()), dtype=float)
        return log(self.documents / counts) if by_documents else np.ones(len(counts))

    def lines(self) -> Iterator[str]:
        yield f"@@@numDocs={self.documents}@@@\n"
        if self.mean_length:
            yield f"@@@{java_double(self.mean_length)}@@@\n"
        yield from (f"{word},{frequency}\n" for word, frequency in self.frequencies.items())


def read_dictionary(path: str) -> Dictionary:
    """Read a file. A word may stand without a count, which is then 0."""
    found = Dictionary({})
    for number, line in enumerate(file_text(path, "the dictionary").split("\n"), 1):
        word, comma, count = line.rpartition(",")
        if (mark := _MARK.fullmatch(line)) and not found.frequencies:
            try:
                if mark[1]:
                    found = found._replace(documents=int(mark[2]))
                else:
                    found = found._replace(mean_length=parse_double(mark[2]))
            except ValueError:
                raise FileError(
                    f"{path}, line {number}: expected a number between the @@@ marks."
                ) from None
        elif comma and re.fullmatch(r" *\d{1,18} *", count, re.ASCII):
            found.frequencies.setdefault(word, int(count))
        elif comma:
            raise FileError(f"{path}, line {number}: expected a count after the last comma.")
        elif line.strip():
            found.frequencies.setdefault(line.strip(), 0)
    limits.ATTRIBUTES.check(len(found.frequencies), f"The dictionary {path}")
    return found
