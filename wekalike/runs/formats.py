"""The runs of a loader, which prints a file as ARFF, and of a saver, which writes its format."""

from collections.abc import Iterator, Sequence
from typing import Self

from wekalike.core import Loader, Saver, Scheme
from wekalike.core.words import Words
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.io.arff_writer import ArffSaver, arff_text
from wekalike.io.csv_writer import CSVSaver
from wekalike.io.files import located
from wekalike.io.savers import CompressingSaver
from wekalike.runs.base import Result, SchemeRun
from wekalike.runs.data_files import Source, input_blocks
from wekalike.runs.data_output import DataResult, is_printed, more_text, save, takes_blocks
from wekalike.runs.options import data_option, decimals_option, output_option, precision_option


class LoadRun(SchemeRun[DataResult]):
    """Read `file` with a loader."""

    runs = Loader

    file: str | None = None
    decimals: int = decimals_option()
    full_precision: bool = precision_option()
    output: str | None = output_option("--output", "The file to write; else standard output.")

    @classmethod
    def from_line(cls, scheme_class: type[Scheme], args: Sequence[str]) -> Self:
        words = Words(args)
        given, loader = cls._take_options(words), scheme_class.from_words(words)
        file = next((word for word in words.head if not word.startswith("-")), None)
        if file is not None:
            words.head.remove(file)
        words.finish(scheme_class.short_name())
        return cls(**given, scheme=loader, file=file)

    def flag_words(self) -> list[str]:
        return [*([self.file] if self.file else []), *super().flag_words()]

    def compute(self) -> DataResult:
        loader: Loader = self.configured
        source = loader.source(self.file) or (located(self.file) if self.file else None)
        if source is None:
            raise OptionError(f"Name the file to read: wekalike {loader.short_name()} FILE")
        digits = {"max_decimal_places": self.decimals, "full_precision": self.full_precision}
        streams = self.streaming and takes_blocks(self.output)
        blocks = loader.blocks(source) if streams else iter([loader.load(source)])
        return DataResult(self, next(blocks), self.output, blocks, **digits)


class SaveResult(Result):
    def __init__(self, run: "SaveRun", blocks: Iterator[Instances], path: str | None) -> None:
        super().__init__(run)
        self.saver: Saver = run.configured
        self.data, self._more, self.path = next(blocks), blocks, path

    def write_files(self) -> None:
        if self.path and not is_printed(self.path):
            save(self.saver, self.data, self.path, self.run.files("read"), self._more)

    def pieces(self) -> Iterator[str]:
        # Weka's savers print a little differently from how they write a file.
        if self.path is None and isinstance(self.saver, ArffSaver):
            yield from arff_text(self.data, self.saver.decimals)
        elif self.path is None and isinstance(self.saver, CSVSaver):
            yield from self.saver.text(self.data, bare_names=True)
        elif is_printed(self.path):
            yield from self.saver.text(self.data)
        yield from more_text(self.saver, self._more)


class SaveRun(SchemeRun[SaveResult]):
    """Write a data set with a saver."""

    runs = Saver
    in_place = (("-i", "-o"),)

    input: Source | None = data_option("-i", "The file to read; else standard input.")
    output: str | None = output_option("-o", "The file to write; else standard output.")

    def compute(self) -> SaveResult:
        saver, path = self.configured, self.output
        if isinstance(saver, CompressingSaver) and saver.compress_output:
            if path is None:
                raise OptionError("-compress needs a file to write. Add -o FILE.")
            path = path if path.lower().endswith(".gz") else path + ".gz"
        streams = self.streaming and saver.streams()
        return SaveResult(self, input_blocks(self.input, streaming=streams), path)
