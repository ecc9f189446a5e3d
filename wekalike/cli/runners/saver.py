"""Weka's command line for a saver: it writes a file in the saver's format."""

from wekalike.cli.data_files import emit, read_input
from wekalike.cli.general import GeneralOptions
from wekalike.core import Saver, option
from wekalike.core.words import Words
from wekalike.errors import OptionError
from wekalike.io.arff_writer import ArffSaver, arff_text
from wekalike.io.csv_writer import CSVSaver


class General(GeneralOptions):
    """Options of every saver:"""

    input: str | None = option("-i", "The file to read; else standard input.", default=None)
    output: str | None = option("-o", "The file to write; else standard output.", default=None)


GENERAL = General


def run(scheme_class: type[Saver], args: list[str]) -> int:
    words = Words(args)
    general = General.from_words(words)
    saver, path = scheme_class.from_args(words.rest()), general.output
    if isinstance(saver, ArffSaver) and saver.compress_output:
        if path is None:
            raise OptionError("-compress needs a file to write. Add -o FILE.")
        path = path if path.lower().endswith(".gz") else path + ".gz"
    data = read_input(general.input)
    # Weka's savers print a little differently from how they write a file.
    if path is None and isinstance(saver, ArffSaver):
        emit(arff_text(data, saver.decimals), None)
    elif path is None and isinstance(saver, CSVSaver):
        emit(saver.text(data, bare_names=True), None)
    else:
        emit(saver.text(data), path)
    return 0
