"""The result of a classifier's run. Each step is done when something first needs it."""

import itertools
import time
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from wekalike.core import Classifier, Fitted, Updateable
from wekalike.core.atomic import write_text
from wekalike.data import Header, Instances
from wekalike.errors import DataError, OptionError, warn
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.protocols import evaluate, evaluate_splits, fold_splits, percentage_rows
from wekalike.io.files import write
from wekalike.monitor import report_progress
from wekalike.runs.base import Result
from wekalike.runs.classify_text import classifier_text
from wekalike.runs.data_files import Source, read_labelled, read_more
from wekalike.runs.options import source_name

if TYPE_CHECKING:
    from wekalike.evaluation.costs import CostMatrix
    from wekalike.evaluation.listings import PredictionOutput
    from wekalike.runs.classify import ClassifyRun

Mode = Literal["training data", "test data", "test split", "cross-validation"]


class Outcome(NamedTuple):
    """One evaluation: how it was made, on what data, and the text of any models of splits."""

    mode: Mode
    evaluation: Evaluation
    data: Instances
    seconds: float
    models: list[str]


class ClassifyResult(Result):
    """A classifier, its data, its model (`fitted`) and its `evaluation`."""

    run: "ClassifyRun"
    scheme: Classifier

    def __init__(self, run: "ClassifyRun") -> None:
        super().__init__(run)
        self.build_seconds = 0.0
        if run.load is None:
            self.scheme = run.configured
        else:
            self.fitted = run.loaded()
            self.scheme = self.fitted.scheme
            self._update()

    def _update(self) -> None:
        """As in Weka, a loaded model that can go on learning learns the rows of -t too."""
        if self.train is None or self.run.train is None:
            return
        if isinstance(self.scheme, Updateable) and not self.run.batch_training:
            start = time.perf_counter()
            self.fitted = self.fitted.updated(self._training_rows())
            self.build_seconds = time.perf_counter() - start
        else:
            name = source_name(self.run.train)
            warn(f"The loaded model is not trained on {name}, only tested on it.")

    @cached_property
    def train(self) -> Instances | None:
        if (source := self.run.train) is None:
            return None
        if self.run.load is not None:
            return self._fitting(source, self.fitted.header)
        return read_labelled(source, self.run.class_index)

    @cached_property
    def header(self) -> Header:
        return self.fitted.header if self.train is None else self.train.header

    @cached_property
    def test(self) -> Instances | None:
        return None if self.run.test is None else self._fitting(self.run.test, self.header)

    @cached_property
    def costs(self) -> "CostMatrix | None":
        if not self.run.costs:
            return None
        from wekalike.evaluation.costs import CostMatrix

        costs = CostMatrix.read(self.run.costs, self.header.num_classes)
        costs.check_fits(self.header)
        return costs

    @cached_property
    def fitted(self) -> Fitted:
        """The model of the whole training file."""
        scheme, train, start = self.scheme, self.train, time.perf_counter()
        assert train is not None
        report_progress("Building the model")
        if isinstance(scheme, Updateable) and not self.run.batch_training:
            fitted = scheme.fit_incrementally(self._training_rows())
        else:
            fitted = scheme.fit(train)
        self.build_seconds = time.perf_counter() - start
        return fitted

    def _training_rows(self) -> Iterator[Instances]:
        assert self.train is not None
        return iter([self.train])

    @property
    def mode(self) -> Mode:
        """The main way of testing."""
        if self.run.test is not None:
            return "test data"
        if self.run.split is not None:
            return "test split"
        untested = self.run.no_cv or self.run.load is not None
        return "training data" if untested else "cross-validation"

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

    @property
    def evaluation(self) -> Evaluation:
        """The predictions and figures in the main way of testing."""
        return self.main.evaluation

    def pieces(self) -> Iterator[str]:
        return classifier_text(self)

    def listed(self, listing: "PredictionOutput") -> Iterator[str]:
        """The predictions of the main way of testing, in a format."""
        return listing.listing(self.evaluation, self.main.data)

    def preamble(self) -> Iterator[str]:
        """Whatever Weka prints ahead of its report; usually nothing."""
        return iter(())

    def complete(self) -> None:
        self.text()

    def write_files(self) -> None:
        run = self.run
        if run.save:
            from wekalike.core.modelfile import save

            save(self.fitted, run.save)
        if run.plot and (diagram := self.fitted.diagram()):
            from wekalike.runs.pictures import plot_diagram

            plot_diagram(diagram, run.plot)
        super().write_files()
        if run.threshold_file:
            curve = self.evaluation.curve(run.threshold_label or 0)
            write(curve.to_instances(), run.threshold_file)
        if (listing := run.listing()) and listing.output_file and not run.graph:
            write_text(listing.output_file, itertools.chain(self.listed(listing), "\n"))

    def page(self) -> str:
        from wekalike.report.classifier_page import classifier_page

        outcome = self.main
        report_progress("Writing the report")
        return classifier_page(self.facts(), self.fitted, outcome.evaluation, outcome.data)

    def facts(self) -> dict[str, object]:
        header = self.header
        return {
            "Scheme": self.scheme,
            "Relation": header.relation,
            **({} if self.train is None else {"Training rows": len(self.train)}),
            "Attributes": len(header.attributes),
            "Class": header.class_attribute.name,
            "Test mode": self._mode_text(),
            **super().facts(),
        }

    def _mode_text(self) -> str:
        run = self.run
        order = "in file order" if run.preserve_order else f"seed {run.seed}"
        if run.test is not None:
            return f"on {source_name(run.test)}, {len(self.main.data)} rows"
        return {
            "cross-validation": f"{run.fold_count}-fold cross-validation, {order}",
            "test split": f"{run.split or 0:g}% for training and the rest for testing, {order}",
            "training data": "on the training data, which flatters the model",
        }[self.mode]

    def _on_file(self, mode: Mode, data: Instances) -> Outcome:
        fitted, start = self.fitted, time.perf_counter()
        report_progress(f"Testing on the {mode}")
        densities = self.run.layout().needs_densities
        evaluation = evaluate(fitted, data, self.train, densities=densities).with_costs(self.costs)
        return Outcome(mode, evaluation, data, time.perf_counter() - start, [])

    def _on_splits(self) -> Outcome:
        run, data, start = self.run, self.train, time.perf_counter()
        assert data is not None
        if run.split is None:
            splits = fold_splits(data, run.fold_count, run.seed)
        else:
            seed = None if run.preserve_order else run.seed
            splits = [percentage_rows(data, run.split, seed)]
        models: dict[int, str] = {}
        finished = itertools.count(1)
        report_progress("Training on the first split", 0, len(splits))

        def observe(number: int, fitted: Fitted) -> None:
            done = next(finished)
            report_progress(f"Trained on split {done} of {len(splits)}", done, len(splits))
            if run.split_models:
                models[number] = fitted.describe()

        densities = run.layout().needs_densities
        evaluation = evaluate_splits(self.scheme, data, splits, observe, densities=densities)
        evaluation = evaluation.with_costs(self.costs)
        texts = [models[number] for number in sorted(models)]
        return Outcome(self.mode, evaluation, data, time.perf_counter() - start, texts)

    def _fitting(self, source: Source, header: Header) -> Instances:
        """Read a file that must have the attributes of `header`."""
        return self._checked(read_more(source, header), source, header)

    def _checked(self, data: Instances, source: Source, header: Header) -> Instances:
        fault = header.difference(data.header)
        if fault and header.difference(self.fitted.without_unread(data).header):
            first = self.run.train if self.run.load is None else self.run.load
            raise DataError(
                f"{source_name(source)} does not fit {source_name(first)}: its {fault}. "  # type: ignore[arg-type]
                "To match attributes and labels by name, run the scheme inside "
                f"'InputMappedClassifier -W {self.scheme.short_name()}', "
                "or save it with -d and use 'wekalike predict'."
            )
        chosen = self.run.class_index
        if chosen is not None and header.index(chosen) != header.class_index:
            raise OptionError(f"The model predicts '{header.class_attribute.name}'. Leave out -c.")
        return data.with_class(header.class_index)
