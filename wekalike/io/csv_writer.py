"""Writing CSV, with Weka's quoting or a spreadsheet's."""

import re
from collections.abc import Iterator

from wekalike import limits
from wekalike.core import option
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.io.rows import RoundingSaver, RowWriter, arff_word
from wekalike.io.savers import check_holds

_NEEDS_DOUBLE_QUOTES = re.compile(r"""[",;\t\r\n]|^[\s']|\s$""")


class CSVSaver(RoundingSaver, name="weka.core.converters.CSVSaver"):
    """Writes a CSV file. As in Weka, text is quoted as in ARFF: single quotes and backslashes."""

    extensions = (".csv", ".csv.gz", ".tsv", ".tsv.gz")
    field_separator: str = option("-F", r"The separator; \t for a tab.", default=",")
    missing_value: str = option("-M", "What stands for a missing value.", default="?")
    no_header_row: bool = option("-N", "Leave out the row of column names.", default=False)
    double_quotes: bool = option(
        "--double-quotes", "Quote text as spreadsheets and pandas expect.", default=False
    )

    def validate(self) -> None:
        if not self.separator:
            raise OptionError(
                "CSVSaver: with an empty -F the cells would run together. Leave it out for commas."
            )

    @property
    def separator(self) -> str:
        return self.field_separator.replace(r"\t", "\t")

    def text(self, data: Instances, *, bare_names: bool = False) -> Iterator[str]:
        """The file's text. Weka prints `bare_names` to standard output."""
        rows, names = self.more_text(data), data.header.names
        if not self.no_header_row:
            bare = bare_names and not self.double_quotes
            yield self.separator.join(names if bare else map(self._word, names)) + "\n"
        yield from rows

    def more_text(self, data: Instances) -> Iterator[str]:
        limits.CELLS.check(len(data) * len(data.attributes), "Writing this data in full")
        check_holds(data, "CSV", ("numeric", "nominal", "string", "date"), missing=True)
        writer = RowWriter(data, self.decimals, self._word, self.separator, self.missing_value)
        return writer.pieces(sparse=False)

    def _word(self, text: str) -> str:
        if self.double_quotes:
            return double_quoted(text, self.separator)
        word = arff_word(text)
        needed = self.separator in text or "\xa0" in (text[:1], text[-1:])
        return f"'{word}'" if word == text and needed else word


def double_quoted(text: str, separator: str = ",") -> str:
    """The text as a spreadsheet writes a cell."""
    needed = separator in text or _NEEDS_DOUBLE_QUOTES.search(text)
    return '"' + text.replace('"', '""') + '"' if needed else text
