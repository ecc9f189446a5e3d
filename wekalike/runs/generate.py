"""A data generator's run."""

from collections.abc import Iterator, Sequence

from wekalike.core.atomic import write_text
from wekalike.core.words import join_options
from wekalike.errors import warn
from wekalike.generators.base import Generated, Generator
from wekalike.io.arff_writer import ArffSaver, header_text
from wekalike.io.rows import RowWriter
from wekalike.javacompat import quote
from wekalike.runs.base import SchemeRun
from wekalike.runs.data_output import DataResult, is_printed
from wekalike.runs.options import output_option, precision_option


class GenerateResult(DataResult):
    """The generated `data`. As ARFF, it stands between comments that say how it was made."""

    run: "GenerateRun"

    def __init__(self, run: "GenerateRun", generated: Generated) -> None:
        super().__init__(run, generated.data, run.output, full_precision=run.full_precision)
        self._generated = generated

    def write_files(self) -> None:
        path = self.run.output
        if path is not None and not is_printed(path) and isinstance(self._saver(path), ArffSaver):
            write_text(path, self._arff(with_header=True))
        else:
            super().write_files()

    def pieces(self) -> Iterator[str]:
        if is_printed(self.run.output):
            yield from self._arff(self.run.configured.prints_header())

    def _arff(self, with_header: bool) -> Iterator[str]:
        generator: Generator = self.run.configured
        data, prologue, epilogue = self._generated
        name = generator.relation_name and quote(generator.relation_name)
        words = generator.replace(relation_name=name).shown_args()
        yield f"%% Commandline%% {generator.name} {join_options(words)}%"
        yield _comment("Prologue", prologue) + "\n"
        if with_header:
            yield header_text(data.header) + "\n"
        yield from RowWriter(data, None if self.run.full_precision else 6).pieces()
        yield _comment("Epilogue", epilogue) + "\n"


def _comment(title: str, lines: Sequence[str]) -> str:
    """Weka 3.9.7 runs the marks around a comment together."""
    body = "\n".join(f"% {line}" if line else "%" for line in lines)
    return f"%% {title}%%\n{body}%" if lines else ""


class GenerateRun(SchemeRun[GenerateResult]):
    """Make up a data set."""

    runs = Generator

    output: str | None = output_option("-o", "The file to write; else standard output.")
    full_precision: bool = precision_option()

    def compute(self) -> GenerateResult:
        generator: Generator = self.configured
        generated = generator.generated()
        if is_printed(self.output) and not generator.prints_header():
            warn("As in Weka, no header is printed. For a whole ARFF file, add -o FILE.")
        return GenerateResult(self, generated)
