"""One job trains and tests one scheme on one fold. Any process can run it."""

import time
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from wekalike.core import Classifier
from wekalike.data import Instances
from wekalike.data.shared import SharedInstances
from wekalike.errors import WekalikeError
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.measures import find_measure
from wekalike.evaluation.protocols import Split, evaluate
from wekalike.experiment.entries import Dataset
from wekalike.experiment.running.protocols import Protocol
from wekalike.experiment.storing.columns import ERROR, TRAINING_SIZE, Row, weka_figures


class Job(NamedTuple):
    """A scheme and a data set by position, a run by number, and a fold from 0."""

    scheme: int
    dataset: int
    run: int
    fold: int


class Plan:
    """What all jobs of an experiment share, but for the data. It is sent to each worker."""

    def figures(self, dataset: Dataset, job: Job) -> dict[str, float]:
        raise NotImplementedError

    def batch(self, job: Job) -> object:
        """Consecutive jobs for which this is equal are best run by one process."""
        return job


@dataclass(frozen=True)
class ComparisonPlan(Plan):
    """Several classifiers on the same folds. With `share`, those of one fold get the same rows."""

    schemes: tuple[Classifier, ...]
    protocol: Protocol
    measures: tuple[str, ...]
    share: bool = False

    def batch(self, job: Job) -> object:
        return job._replace(scheme=0) if self.share else job

    def figures(self, dataset: Dataset, job: Job) -> dict[str, float]:
        train, test = (_shared_fold if self.share else _fold)(self.protocol, dataset, job)
        positive = dataset.positive
        result, figures = trained_and_tested(self.schemes[job.scheme], train, test, positive)
        with np.errstate(all="ignore"):
            return figures | {n: measure_named(n).of(result, positive) for n in self.measures}


def run_job(plan: Plan, dataset: Dataset, job: Job) -> Row:
    """The figures of one fold, or its `Error` if the scheme fails."""
    try:
        return {name: float(value) for name, value in plan.figures(dataset, job).items()}
    except Exception as error:
        return failure(error)


def failure(error: BaseException) -> Row:
    text = str(error) if isinstance(error, WekalikeError) else f"{type(error).__name__}: {error}"
    return {ERROR: " ".join(text.split()) or type(error).__name__}


measure_named = cache(find_measure)
_latest_splits: dict[object, list[Split]] = {}
_Fold = tuple[Instances, Instances]
_latest_fold: dict[object, _Fold] = {}


def _splits(protocol: Protocol, dataset: Dataset, run: int) -> list[Split]:
    """One generator shuffles all folds of a run, so they are made together and kept."""
    key = protocol, dataset.checksum, dataset.data.header.class_index, run
    if (splits := _latest_splits.get(key)) is None:
        _latest_splits.clear()
        splits = _latest_splits[key] = protocol.splits(dataset.data, run)
    return splits


def _fold(protocol: Protocol, dataset: Dataset, job: Job) -> _Fold:
    train, test = _splits(protocol, dataset, job.run)[job.fold]
    return dataset.data.take(train), dataset.data.take(test)


def _shared_fold(protocol: Protocol, dataset: Dataset, job: Job) -> _Fold:
    """Only the latest fold is kept, with all that was built on it."""
    key = protocol, dataset.checksum, dataset.data.header.class_index, job.run, job.fold
    if (fold := _latest_fold.get(key)) is None:
        forget_shared_fold()
        train, test = _fold(protocol, dataset, job)
        fold = _latest_fold[key] = SharedInstances.of(train), SharedInstances.of(test)
    return fold


def forget_shared_fold() -> None:
    _latest_fold.clear()


def trained_and_tested(
    scheme: Classifier, train: Instances, test: Instances, positive: int
) -> tuple[Evaluation, dict[str, float]]:
    """The evaluation of one split, and Weka's columns for it."""
    start = _clocks()
    fitted = scheme.fit(train)
    trained = _clocks()
    result = evaluate(fitted, test, train)
    figures = _times("training", start, trained) | _times("testing", trained, _clocks())
    with np.errstate(all="ignore"):
        figures |= weka_figures(result, positive) | fitted.model.measures()
    return result, opening_figures(train) | figures


def opening_figures(train: Instances) -> dict[str, float]:
    minute = time.strftime("%Y%m%d.%H%M", time.gmtime())
    return {TRAINING_SIZE: len(train), "Date_time": float(minute)}


def _clocks() -> tuple[float, float]:
    return time.perf_counter(), time.thread_time()


def _times(phase: str, start: tuple[float, float], end: tuple[float, float]) -> dict[str, float]:
    return {
        f"Elapsed_Time_{phase}": end[0] - start[0],
        f"UserCPU_Time_{phase}": end[1] - start[1],
        f"UserCPU_Time_millis_{phase}": 1000 * (end[1] - start[1]),
    }
