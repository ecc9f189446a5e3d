"""A filter's run."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Self

from wekalike.core import Filter, FittedFilter, Scheme, option
from wekalike.core.words import Words
from wekalike.data import Header, Instances
from wekalike.errors import DataError, OptionError, warn
from wekalike.monitor import report_progress
from wekalike.runs.base import SchemeRun
from wekalike.runs.data_files import Source, input_blocks, more_blocks
from wekalike.runs.data_output import DataResult, takes_blocks
from wekalike.runs.options import (
    data_option,
    decimals_option,
    output_option,
    precision_option,
    source_name,
)


class FilterResult(DataResult):
    """The `fitted` filter, the filtered `data`, and in batch mode the filtered `second` batch."""

    run: "FilterRun"

    def __init__(
        self,
        run: "FilterRun",
        fitted: FittedFilter,
        blocks: Iterator[Instances],
        later: Iterator[Instances],
    ) -> None:
        digits = {"max_decimal_places": run.decimals, "full_precision": run.full_precision}
        super().__init__(run, next(blocks), run.output, blocks, **digits)
        self.fitted, self.second, self._later = fitted, next(later, None), later

    def write_files(self) -> None:
        super().write_files()
        if self.second is not None:
            self._write(self.second, self._later, self.run.second_output)

    def pieces(self) -> Iterator[str]:
        yield from super().pieces()
        if self.second is not None and (self.run.output or self.run.second_output):
            yield from self._printed(self.second, self._later, self.run.second_output)


class FilterRun(SchemeRun[FilterResult]):
    """Filter a data set, and perhaps a second one with what was learned from the first."""

    runs = Filter
    in_place = (("-i", "-o"), ("-r", "-s"))

    input: Source | None = data_option("-i", "The file to filter; else standard input.")
    output: str | None = output_option("-o", "The file to write; else standard output.")
    class_index: str | None = option(
        "-c", "The class: a number from 1, first, last or a name; else none.", default=None
    )
    decimals: int = decimals_option()
    full_precision: bool = precision_option()
    batch: bool = option("-b", "Also filter -r, with what was learned from -i.", default=False)
    second_input: Source | None = data_option("-r", "With -b, the second file.")
    second_output: str | None = output_option("-s", "With -b, the second file to write.")

    @classmethod
    def from_line(cls, scheme_class: type[Scheme], args: Sequence[str]) -> Self:
        words = Words(args)
        given, own = cls._take_options(words), words.rest()
        if not given.get("batch"):
            # Outside batch mode these flags belong to the filter, if it has them.
            flags = {declared.flag for declared in scheme_class.options()}
            for flag, name in (("-s", "second_output"), ("-r", "second_input")):
                if flag in flags and name in given:
                    own = [flag, given.pop(name), *own]
        return cls(**given, scheme=scheme_class, scheme_args=own)

    def validate(self) -> None:
        if self.batch and (self.input is None or self.second_input is None):
            raise OptionError("-b needs two files: -i TRAIN -o OUT1 -r TEST -s OUT2.")
        if not self.batch and (self.second_input is not None or self.second_output):
            raise OptionError("-r and -s need batch mode. Add -b.")

    def compute(self) -> FilterResult:
        scheme: Filter = self.configured
        streams = self.streaming and scheme.streams() and takes_blocks(self.output)
        blocks = map(self._with_class, input_blocks(self.input, streaming=streams))
        first = next(blocks)
        later = self._second_batch(first.header)
        report_progress("Filtering")
        fitted, output = scheme.fit_blocks(chain([first], blocks))
        if isinstance(self.second_input, str) and not (self.output or self.second_output):
            warn("As in Weka, only the first batch is printed. Name a file for the second with -s.")
        return FilterResult(self, fitted, output, map(fitted.apply, later))

    def _with_class(self, data: Instances) -> Instances:
        return data if self.class_index is None else data.with_class(self.class_index)

    def _second_batch(self, header: Header) -> Iterator[Instances]:
        """Its blocks, of which the first is read and checked at once."""
        train, test = self.input, self.second_input
        if train is None or test is None:
            return iter(())

        def checked(block: Instances) -> Instances:
            if fault := header.difference(block.header):
                raise DataError(
                    f"{source_name(test)} does not fit {source_name(train)}: its "
                    f"{fault}. Give both files the same attributes and labels, in the same order."
                )
            return block

        streams = self.configured.supports().row_independent and takes_blocks(self.second_output)
        blocks = map(checked, more_blocks(test, header, streaming=self.streaming and streams))
        return chain([next(blocks)], blocks)
