"""The runs of DatabaseLoader, which prints a query's rows as ARFF, and of DatabaseSaver."""

from wekalike.core.outputs import NamedFile
from wekalike.io.databases.loading import DatabaseLoader
from wekalike.io.databases.saving import DatabaseSaver
from wekalike.runs.base import SchemeRun, TextResult
from wekalike.runs.data_files import Source, read_input
from wekalike.runs.data_output import DataResult
from wekalike.runs.options import data_option, decimals_option, output_option, precision_option


class QueryRun(SchemeRun[DataResult]):
    """Read the rows of a query."""

    runs = DatabaseLoader

    decimals: int = decimals_option()
    full_precision: bool = precision_option()
    output: str | None = output_option("--output", "The file to write; else standard output.")

    def files(self, role: str) -> list[NamedFile]:
        path = self.configured.file() if role == "read" else None
        return super().files(role) + ([NamedFile("-url", path)] if path else [])

    def compute(self) -> DataResult:
        digits = {"max_decimal_places": self.decimals, "full_precision": self.full_precision}
        return DataResult(self, self.configured.rows(), self.output, (), **digits)


class InsertRun(SchemeRun[TextResult]):
    """Add the rows of a data set to a table."""

    runs = DatabaseSaver

    input: Source | None = data_option("-i", "The file to read; else standard input.")

    def compute(self) -> TextResult:
        self.configured.address()
        self.configured.insert(read_input(self.input))
        return TextResult(self, ())
