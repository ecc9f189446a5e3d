"""Weka's command line for a filter."""

from wekalike.cli.data_files import emit_data, read_input, same_file
from wekalike.cli.general import GeneralOptions
from wekalike.core import Filter, option
from wekalike.core.words import Words
from wekalike.data import Instances
from wekalike.errors import DataError, OptionError, warn


class General(GeneralOptions):
    """Options of every filter:"""

    input: str | None = option("-i", "The file to filter; else standard input.", default=None)
    output: str | None = option("-o", "The file to write; else standard output.", default=None)
    class_index: str | None = option(
        "-c", "The class: a number from 1, first, last or a name; else none.", default=None
    )
    decimals: int = option("-decimal", "Most decimals written.", default=6, min=0, max=100)
    full_precision: bool = option("--full-precision", "Write every digit.", default=False)
    batch: bool = option("-b", "Also filter -r, with what was learned from -i.", default=False)
    second_input: str | None = option("-r", "With -b, the second file.", default=None)
    second_output: str | None = option("-s", "With -b, the second file to write.", default=None)

    def validate(self) -> None:
        if self.batch and not (self.input and self.second_input):
            raise OptionError("-b needs two files: -i TRAIN -o OUT1 -r TEST -s OUT2.")
        if same_file(self.output, self.second_output):
            raise OptionError("-o and -s name the same file. Give each its own.")


GENERAL = General


def run(scheme_class: type[Filter], args: list[str]) -> int:
    words = Words(args)
    general, own = General.from_words(words), words.rest()
    if not general.batch and (general.second_input or general.second_output):
        # Outside batch mode these flags belong to the filter, if it has them.
        stray = {"-r": general.second_input, "-s": general.second_output}
        if {flag for flag in stray if stray[flag]} - {o.flag for o in scheme_class.options()}:
            raise OptionError("-r and -s need batch mode. Add -b.")
        own = [word for flag, value in stray.items() if value for word in (flag, value)] + own
    scheme = scheme_class.from_args(own)
    first = read_input(general.input, general.class_index)
    second = _second_batch(general, first) if general.batch else None
    fitted, output = scheme.fit(first)
    later = None if second is None else fitted.apply(second)
    emit_data(output, general.output, general.decimals, general.full_precision)
    if later is not None and (general.output or general.second_output):
        emit_data(later, general.second_output, general.decimals, general.full_precision)
    elif later is not None:
        warn("As in Weka, only the first batch is printed. Name a file for the second with -s.")
    return 0


def _second_batch(general: General, first: Instances) -> Instances:
    from wekalike.io.for_model import read_like

    second = read_like(first.header, str(general.second_input))
    if fault := first.header.difference(second.header):
        raise DataError(
            f"{general.second_input} does not fit {general.input}: its {fault}. "
            "Give both files the same attributes and labels, in the same order."
        )
    return second
