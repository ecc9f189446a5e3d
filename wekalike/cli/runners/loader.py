"""Weka's command line for a loader: it prints a file as ARFF."""

from wekalike.cli.data_files import emit_data
from wekalike.cli.general import GeneralOptions
from wekalike.core import Loader, option
from wekalike.core.words import Words
from wekalike.errors import OptionError
from wekalike.io.files import located


class General(GeneralOptions):
    """Options of every loader, after the name of the file:"""

    decimals: int = option("-decimal", "Most decimals written.", default=6, min=0, max=100)
    full_precision: bool = option("--full-precision", "Write every digit.", default=False)
    output: str | None = option(
        "--output", "The file to write; else standard output.", default=None
    )


GENERAL = General


def run(scheme_class: type[Loader], args: list[str]) -> int:
    words = Words(args)
    general, loader = General.from_words(words), scheme_class.from_words(words)
    path = next((word for word in words.head if not word.startswith("-")), None)
    source = loader.source(path)
    if path is not None:
        words.head.remove(path)
        source = source or located(path)
    if source is None:
        raise OptionError(f"Name the file to read: wekalike {scheme_class.short_name()} FILE")
    words.finish(scheme_class.short_name())
    emit_data(loader.load(source), general.output, general.decimals, general.full_precision)
    return 0
