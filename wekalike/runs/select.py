"""The run of attribute selection, which starts with the evaluator."""

from collections.abc import Iterator

from wekalike.attribute_selection.base import AttributeSearch, Evaluator, Selection
from wekalike.attribute_selection.stability import SelectionFolds, cross_validate_selection
from wekalike.core import nested, option
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.monitor import report_progress
from wekalike.runs.base import Result, SchemeRun
from wekalike.runs.data_files import Source, read_input, read_labelled
from wekalike.runs.options import data_option


class SelectResult(Result):
    """The `selection` on all rows of `data` and, if the run has folds, those on each fold."""

    def __init__(
        self, run: "SelectRun", data: Instances, selection: Selection, folds: SelectionFolds | None
    ) -> None:
        super().__init__(run)
        self.data, self.selection, self.folds = data, selection, folds

    def pieces(self) -> Iterator[str]:
        yield f"{self.selection}{'' if self.folds is None else self.folds}\n"


class SelectRun(SchemeRun[SelectResult]):
    """Select attributes with an evaluator and a search."""

    runs = Evaluator

    input: Source | None = data_option("-i", "The data file, or a bundled set's name.")
    class_index: str | None = option(
        "-c", "The class: a number from 1, first, last (the default) or a name.", default=None
    )
    search: AttributeSearch | None = nested(
        "-s", "The search; Ranker for single attributes and BestFirst for subsets.", default=None
    )
    folds: int | None = option(
        "-x", "Also select on the training rows of this many folds.", default=None, min=2
    )
    seed: int = option("-n", "Seed of those folds.", default=1)

    def validate(self) -> None:
        if self.input is None:
            raise OptionError("Give the data with -i, such as -i iris.arff.")

    def compute(self) -> SelectResult:
        assert self.input is not None
        evaluator: Evaluator = self.configured
        if evaluator.unsupervised:
            data = read_input(self.input).with_class(self.class_index)
        else:
            data = read_labelled(self.input, self.class_index)
        report_progress("Selecting attributes")
        selection, folds = evaluator.fit(data, self.search), None
        if self.folds is not None:
            report_progress("Selecting on each fold")
            folds = cross_validate_selection(evaluator, data, self.search, self.folds, self.seed)
        return SelectResult(self, data, selection, folds)
