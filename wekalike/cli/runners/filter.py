"""Weka's command line for a filter."""

import sys

from wekalike.core import Filter, Scheme, option
from wekalike.core.words import Words
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.io.arff_writer import arff_text
from wekalike.io.files import read, write


class General(Scheme):
    """Options of every filter:"""

    input: str | None = option("-i", "The file to filter; else standard input.", default=None)
    output: str | None = option("-o", "The file to write; else standard output.", default=None)
    class_index: str | None = option(
        "-c", "The class: a number from 1, first, last or a name; else none.", default=None
    )
    decimals: int = option("-decimal", "Most decimals written.", default=6, min=0, max=100)


GENERAL = General


def run(scheme_class: type[Filter], args: list[str]) -> int:
    words = Words(args)
    general = General.from_words(words)
    scheme = scheme_class.from_args(words.rest())
    if general.input is None:
        raise OptionError("Give the file to filter with -i.")
    _emit(scheme.fit(read(general.input, general.class_index))[1], general)
    return 0


def _emit(data: Instances, general: General) -> None:
    if general.output:
        write(data, general.output)
    else:
        sys.stdout.writelines(arff_text(data, general.decimals))
