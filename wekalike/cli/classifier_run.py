"""The work behind a classifier's command line. Each step runs when something first needs it."""

import time
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from wekalike.cli import progress
from wekalike.cli.classifier_options import General
from wekalike.cli.general import warn_if_other_scheme
from wekalike.core import Classifier, Fitted, Updateable
from wekalike.data import Header, Instances
from wekalike.errors import DataError, OptionError, warn
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.protocols import evaluate, evaluate_splits, fold_splits, percentage_rows
from wekalike.io.files import read

if TYPE_CHECKING:
    from wekalike.evaluation.costs import CostMatrix

Mode = Literal["training data", "test data", "test split", "cross-validation"]


class Outcome(NamedTuple):
    """One evaluation: how it was made, on what data, and the text of any models of splits."""

    mode: Mode
    evaluation: Evaluation
    data: Instances
    seconds: float
    models: list[str]


class Run:
    """A classifier, its data, its model and its evaluations."""

    def __init__(self, scheme_class: type[Classifier], args: list[str], general: General) -> None:
        self.general = general
        self.build_seconds = 0.0
        if general.load:
            self.fitted = _loaded(scheme_class, args, general.load)
            self.scheme = self.fitted.scheme
            self._update()
        else:
            self.scheme = scheme_class.from_args(args)

    def _update(self) -> None:
        """As in Weka, a loaded model that can go on learning learns the rows of -t too."""
        scheme, start = self.scheme, time.perf_counter()
        if self.train is None:
            return
        if isinstance(scheme, Updateable) and not self.general.batch_training:
            model = scheme.update(self.fitted.model, scheme.admit(self.train))
            self.fitted = replace(self.fitted, model=model)
            self.build_seconds = time.perf_counter() - start
        else:
            warn(f"The loaded model is not trained on {self.general.train}, only tested on it.")

    @cached_property
    def train(self) -> Instances | None:
        path = self.general.train
        if path and self.general.load:
            return self._fitting(path, self.fitted.header)
        return read(path, self.general.class_index or "last") if path else None

    @cached_property
    def header(self) -> Header:
        return self.fitted.header if self.train is None else self.train.header

    @cached_property
    def test(self) -> Instances | None:
        return self._fitting(self.general.test, self.header) if self.general.test else None

    @cached_property
    def costs(self) -> "CostMatrix | None":
        if not self.general.costs:
            return None
        from wekalike.evaluation.costs import CostMatrix

        costs = CostMatrix.read(self.general.costs, self.header.num_classes)
        costs.check_fits(self.header)
        return costs

    @cached_property
    def fitted(self) -> Fitted:
        """The model of the whole training file."""
        scheme, train, start = self.scheme, self.train, time.perf_counter()
        assert train is not None
        progress.note("Building the model")
        if isinstance(scheme, Updateable) and not self.general.batch_training:
            fitted = scheme.fit_incrementally(train)
        else:
            fitted = scheme.fit(train)
        self.build_seconds = time.perf_counter() - start
        return fitted

    @property
    def mode(self) -> Mode:
        """The main way of testing."""
        if self.general.test:
            return "test data"
        if self.general.split is not None:
            return "test split"
        return "training data" if self.general.no_cv or self.general.load else "cross-validation"

    @cached_property
    def on_training(self) -> Outcome:
        assert self.train is not None
        return self._on_file("training data", self.train)

    @cached_property
    def main(self) -> Outcome:
        """The evaluation in the main way of testing."""
        if self.test is not None:
            return self._on_file("test data", self.test)
        return self.on_training if self.mode == "training data" else self._on_splits()

    def print_preamble(self) -> None:
        """Print whatever Weka has ahead of its report; usually nothing."""

    def _on_file(self, mode: Mode, data: Instances) -> Outcome:
        fitted, start = self.fitted, time.perf_counter()
        progress.note(f"Testing on the {mode}")
        evaluation = evaluate(fitted, data, self.train).with_costs(self.costs)
        return Outcome(mode, evaluation, data, time.perf_counter() - start, [])

    def _on_splits(self) -> Outcome:
        general, data, start = self.general, self.train, time.perf_counter()
        assert data is not None
        if general.split is None:
            splits = fold_splits(data, general.fold_count, general.seed)
        else:
            seed = None if general.preserve_order else general.seed
            splits = [percentage_rows(data, general.split, seed)]
        models: dict[int, str] = {}

        progress.note("Training on the first split")

        def observe(number: int, fitted: Fitted) -> None:
            progress.note(f"Trained on split {number + 1} of {len(splits)}")
            if general.split_models:
                models[number] = fitted.describe()

        evaluation = evaluate_splits(self.scheme, data, splits, observe).with_costs(self.costs)
        texts = [models[number] for number in sorted(models)]
        return Outcome(self.mode, evaluation, data, time.perf_counter() - start, texts)

    def _fitting(self, path: str, header: Header) -> Instances:
        """Read a file that must have the attributes of `header`."""
        from wekalike.io.for_model import read_like

        data = read_like(header, path)
        if fault := header.difference(data.header):
            raise DataError(
                f"{path} does not fit {self.general.load or self.general.train}: its {fault}. "
                "To match attributes and labels by name, run the scheme inside "
                f"'InputMappedClassifier -W {self.scheme.short_name()}', "
                "or save it with -d and use 'wekalike predict'."
            )
        chosen = self.general.class_index
        if chosen is not None and header.index(chosen) != header.class_index:
            raise OptionError(f"The model predicts '{header.class_attribute.name}'. Leave out -c.")
        return data.with_class(header.class_index)


def _loaded(scheme_class: type[Classifier], args: list[str], path: str) -> Fitted:
    from wekalike.core.modelfile import load

    fitted = load(path)
    if args and scheme_class.from_args(args) != fitted.scheme:
        raise OptionError(
            f"A loaded model keeps the options it was trained with. Leave out: {' '.join(args)}"
        )
    warn_if_other_scheme(path, fitted.scheme, scheme_class)
    return fitted
