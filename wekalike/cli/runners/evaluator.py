"""Weka's command line for attribute selection, which starts with the evaluator."""

from wekalike.attribute_selection.base import AttributeSearch, Evaluator
from wekalike.attribute_selection.stability import cross_validate_selection
from wekalike.cli.general import GeneralOptions
from wekalike.core import nested, option
from wekalike.core.words import Words
from wekalike.errors import OptionError
from wekalike.io.files import read


class General(GeneralOptions):
    """Options of every evaluator:"""

    input: str | None = option("-i", "The data file, or a bundled set's name.", default=None)
    class_index: str = option(
        "-c", "The class: a number from 1, first, last or a name.", default="last"
    )
    search: AttributeSearch | None = nested(
        "-s", "The search; Ranker for single attributes and BestFirst for subsets.", default=None
    )
    folds: int | None = option(
        "-x", "Also select on the training rows of this many folds.", default=None, min=2
    )
    seed: int = option("-n", "Seed of those folds.", default=1)


GENERAL = General


def run(scheme_class: type[Evaluator], args: list[str]) -> int:
    words = Words(args)
    general = General.from_words(words)
    if general.input is None:
        raise OptionError("Give the data with -i, such as -i iris.arff.")
    evaluator = scheme_class.from_args(words.rest())
    data = read(general.input, general.class_index)
    text = evaluator.fit(data, general.search).describe()
    if general.folds is not None:
        text += str(
            cross_validate_selection(evaluator, data, general.search, general.folds, general.seed)
        )
    print(text)
    return 0
