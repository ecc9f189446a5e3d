"""Weka's result producers: how each run divides a data set, and what becomes of its results."""

import os
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.core import Scheme, nested, option
from wekalike.core.outputs import NamedFile
from wekalike.core.scheme import family
from wekalike.data import Instances
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.protocols import Split
from wekalike.experiment.running.protocols import Protocol
from wekalike.experiment.running.split_evaluators import SplitEvaluator
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.averages import averaged
from wekalike.filters.ranges import regular_expression
from wekalike.io.for_model import read_like
from wekalike.javacompat import Random
from wekalike.javacompat.text import replaced, unknown_group

_CROSS_VALIDATION = "weka.experiment.CrossValidationResultProducer"


class Trial(NamedTuple):
    """One result to come: its key columns, and how to get its training and test rows."""

    keys: dict[str, str]
    rows: Callable[[], tuple[Instances, Instances]]


class ResultProducer(Scheme, kind="result producer"):
    """Divides each data set for each run."""

    @property
    def evaluator(self) -> SplitEvaluator:
        raise NotImplementedError

    def key_names(self) -> list[str]:
        """The key columns of its results, in order."""
        return [name for name in columns.KEYS if name != columns.FOLD]

    def check(self, data: Instances, path: str) -> list[NamedFile]:
        """Refuse data that does not suit, before any work. Return the other files that it needs."""
        raise NotImplementedError

    def trials(self, data: Callable[[], Instances], size: int, run: int) -> list[Trial]:
        """The trials of one run on `size` rows. Only their `rows` may call for the `data`."""
        raise NotImplementedError

    def finished(self, table: Instances) -> Instances:
        """The results, from a row for each trial."""
        return table


class _Splitting(ResultProducer):
    raw_output: bool = option("-D", "Not supported.", default=False)
    output_file: str | None = option("-O", "Accepted as in Weka; only -D uses it.", default=None)
    split_evaluator: SplitEvaluator = nested(
        "-W", "What is measured.", default="weka.experiment.ClassifierSplitEvaluator", style="tail"
    )

    def validate(self) -> None:
        if self.raw_output:
            raise OptionError(
                f"{self.short_name()} cannot save raw output with -D. For each fold's model, run "
                "the classifier itself with -s RUN -output-models-for-training-splits."
            )

    @property
    def evaluator(self) -> SplitEvaluator:
        return self.split_evaluator

    def check(self, data: Instances, path: str) -> list[NamedFile]:
        return self.split_evaluator.check(data, path)


def _trials(protocol: Protocol, data: Callable[[], Instances], run: int) -> list[Trial]:
    # One generator shuffles all folds of a run, so they are made together.
    splits = cache(lambda: protocol.splits(data(), run))

    def trial(part: int) -> Trial:
        fold = {columns.FOLD: str(part + 1)} if protocol.split is None else {}
        return Trial({columns.RUN: str(run), **fold}, lambda: _taken(data(), splits()[part]))

    return list(map(trial, range(protocol.parts)))


def _taken(data: Instances, split: Split) -> tuple[Instances, Instances]:
    return data.take(split[0]), data.take(split[1])


class CrossValidationResultProducer(
    _Splitting, name="weka.experiment.CrossValidationResultProducer"
):
    """Gives a result for each fold of a stratified cross-validation, seeded by the run's number."""

    num_folds: int = option("-X", "The number of folds.", default=10, min=2)

    def key_names(self) -> list[str]:
        return list(columns.KEYS)

    def trials(self, data: Callable[[], Instances], size: int, run: int) -> list[Trial]:
        if size < self.num_folds:
            raise DataError(f"{size} rows are too few for {self.num_folds} folds. Use fewer folds.")
        return _trials(Protocol(self.num_folds, None, True), data, run)


class CrossValidationSplitResultProducer(
    CrossValidationResultProducer, name="weka.experiment.CrossValidationSplitResultProducer"
):
    """Gives one fold a run: with 10 folds, run 11 is the first of the second cross-validation."""

    def trials(self, data: Callable[[], Instances], size: int, run: int) -> list[Trial]:
        if run < 1:
            raise OptionError(f"{self.short_name()} numbers its runs from 1. Raise -L.")
        earlier, fold = divmod(run - 1, self.num_folds)
        return [super().trials(data, size, earlier + 1)[fold]]


class RandomSplitResultProducer(_Splitting, name="weka.experiment.RandomSplitResultProducer"):
    """Gives one result a run, from a stratified random split that the run's number seeds."""

    train_percent: float = option("-P", "The percentage to train on.", default=66.0, min=0, max=100)
    randomize_data: bool = option("-R", "Keep the rows in file order.", default=True)

    def trials(self, data: Callable[[], Instances], size: int, run: int) -> list[Trial]:
        return _trials(Protocol(1, self.train_percent, self.randomize_data), data, run)


class ExplicitTestsetResultProducer(
    _Splitting, name="weka.experiment.ExplicitTestsetResultProducer"
):
    """Trains on all of a data set, and tests on the file that is named after its relation."""

    randomize_data: bool = option("-R", "Keep the training rows in file order.", default=True)
    testset_dir: str = option("-dir", "The folder of the test files.", default=".")
    testset_prefix: str = option(
        "-prefix", "What their names start with.", default="", always=False
    )
    testset_suffix: str = option("-suffix", "What their names end in.", default="_test.arff")
    relation_find: str = option(
        "-find",
        "A pattern to replace in the relation.",
        default="",
        always=False,
        convert=regular_expression,
    )
    relation_replace: str = option(
        "-replace", "Its replacement; $1 is a group.", default="", always=False
    )

    def validate(self) -> None:
        super().validate()
        if group := unknown_group(self.relation_find, self.relation_replace):
            raise OptionError(f"{self.short_name()}: -find has no group {group}.")

    def check(self, data: Instances, path: str) -> list[NamedFile]:
        self._test(data)
        return [*super().check(data, path), NamedFile("a test set", self._file(data))]

    def trials(self, data: Callable[[], Instances], size: int, run: int) -> list[Trial]:
        def rows() -> tuple[Instances, Instances]:
            order = Random(run).permutation(size) if self.randomize_data else np.arange(size)
            return data().take(order), self._test(data())

        return [Trial({columns.RUN: str(run)}, rows)]

    def _file(self, data: Instances) -> str:
        name = data.header.relation
        if self.relation_find:
            name = replaced(self.relation_find, self.relation_replace, name)
        return f"{self.testset_dir}{os.sep}{self.testset_prefix}{name}{self.testset_suffix}"

    def _test(self, data: Instances) -> Instances:
        path = self._file(data)
        test = read_like(data.header, path)
        if fault := data.header.difference(test.header):
            raise DataError(f"{path} does not fit its training data: its {fault}.")
        return test.with_class(data.header.class_index)


class _Wrapping(ResultProducer):
    result_producer: ResultProducer = nested(
        "-W", "The producer whose results are used.", default=_CROSS_VALIDATION, style="tail"
    )

    @property
    def evaluator(self) -> SplitEvaluator:
        return self.result_producer.evaluator

    def check(self, data: Instances, path: str) -> list[NamedFile]:
        return self.result_producer.check(data, path)

    def finished(self, table: Instances) -> Instances:
        return self.result_producer.finished(table)


class AveragingResultProducer(_Wrapping, name="weka.experiment.AveragingResultProducer"):
    """Averages another producer's results over a key column, usually the folds of each run."""

    key_field_name: str = option("-F", "The key to average over, without Key_.", default="Fold")
    expected_results_per_average: int = option(
        "-X", "How many results each average must have.", default=10, min=1
    )
    calculate_std_devs: bool = option("-S", "Give standard deviations too.", default=False)

    def validate(self) -> None:
        inner, expected = self.result_producer, self.expected_results_per_average
        if f"Key_{self.key_field_name}" not in (names := inner.key_names()):
            listed = ", ".join(name.removeprefix("Key_") for name in names)
            raise OptionError(
                f"{inner.short_name()} has no key {self.key_field_name} to average over. "
                f"Give -F one of: {listed}."
            )
        folds = getattr(inner, "num_folds", expected)
        if self.key_field_name == "Fold" and folds != expected:
            raise OptionError(
                f"AveragingResultProducer expects {expected} results, but there are {folds} "
                f"folds. Give it -X {folds}."
            )

    def key_names(self) -> list[str]:
        return [n for n in self.result_producer.key_names() if n != f"Key_{self.key_field_name}"]

    def trials(self, data: Callable[[], Instances], size: int, run: int) -> list[Trial]:
        return self.result_producer.trials(data, size, run)

    def finished(self, table: Instances) -> Instances:
        count, deviations = self.expected_results_per_average, self.calculate_std_devs
        return averaged(super().finished(table), self.key_field_name, count, deviations=deviations)


class LearningRateResultProducer(_Wrapping, name="weka.experiment.LearningRateResultProducer"):
    """Gives a learning curve: another producer's results on ever more of the shuffled rows."""

    step_size: int = option("-S", "How many rows each step adds.", default=10, min=1)
    lower_size: int = option("-L", "The rows to start with; 0 is one step.", default=0, min=0)
    upper_size: int = option("-U", "The most rows; -1 is all.", default=-1, min=-1)
    result_producer: ResultProducer = nested(
        "-W",
        "The producer that is run at each size.",
        default="weka.experiment.AveragingResultProducer",
        style="tail",
    )

    def validate(self) -> None:
        if any(isinstance(each, type(self)) for each in family(self.result_producer)):
            raise OptionError("One LearningRateResultProducer cannot hold another.")

    def key_names(self) -> list[str]:
        return [*self.result_producer.key_names(), columns.TOTAL]

    def trials(self, data: Callable[[], Instances], size: int, run: int) -> list[Trial]:
        first = self.lower_size or self.step_size
        last = size if self.upper_size == -1 else min(size, self.upper_size)
        if first > last:
            raise DataError(f"The curve starts at {first} rows, but ends at {last}. Lower -L.")
        shuffled = cache(lambda: data().take(Random(run).permutation(size)))
        trials = []
        for total in range(first, last + 1, self.step_size):
            sample = partial(_first_rows, shuffled, total)
            try:
                inner = self.result_producer.trials(sample, total, run)
            except DataError as error:
                raise DataError(f"{error} Or start the curve later, with -L.") from None
            trials += [Trial(keys | {columns.TOTAL: str(total)}, rows) for keys, rows in inner]
            limits.EXPERIMENT_ROWS.check(len(trials), "This experiment")
        return trials


def _first_rows(data: Callable[[], Instances], count: int) -> Instances:
    return data().take(np.arange(count))
