"""One job trains and tests one scheme on one fold. Any process can run it."""

import time
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from wekalike.core import Classifier
from wekalike.errors import WekalikeError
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


@dataclass(frozen=True)
class Plan:
    """What all jobs of an experiment share, but for the data."""

    schemes: tuple[Classifier, ...]
    protocol: Protocol
    measures: tuple[str, ...]


def run_job(plan: Plan, dataset: Dataset, job: Job) -> Row:
    """The figures of one fold, or its `Error` if the scheme fails."""
    try:
        split = _splits(plan.protocol, dataset, job.run)[job.fold]
        return {**_figures(plan.schemes[job.scheme], dataset, split, plan.measures)}
    except Exception as error:
        return failure(error)


def failure(error: BaseException) -> Row:
    text = str(error) if isinstance(error, WekalikeError) else f"{type(error).__name__}: {error}"
    return {ERROR: " ".join(text.split()) or type(error).__name__}


measure_named = cache(find_measure)
_latest_splits: dict[object, list[Split]] = {}


def _splits(protocol: Protocol, dataset: Dataset, run: int) -> list[Split]:
    """One generator shuffles all folds of a run, so they are made together and kept."""
    key = protocol, dataset.checksum, dataset.data.header.class_index, run
    if (splits := _latest_splits.get(key)) is None:
        _latest_splits.clear()
        splits = _latest_splits[key] = protocol.splits(dataset.data, run)
    return splits


def _figures(
    scheme: Classifier, dataset: Dataset, split: Split, measures: tuple[str, ...]
) -> dict[str, float]:
    train, test = map(dataset.data.take, split)
    start = _clocks()
    fitted = scheme.fit(train)
    trained = _clocks()
    result = evaluate(fitted, test, train)
    figures = _times("training", start, trained) | _times("testing", trained, _clocks())
    figures |= {TRAINING_SIZE: len(train), "Date_time": float(_minute())}
    with np.errstate(all="ignore"):
        figures |= weka_figures(result, dataset.positive) | fitted.model.measures()
        figures |= {name: measure_named(name).of(result, dataset.positive) for name in measures}
    return {name: float(value) for name, value in figures.items()}


def _minute() -> str:
    return time.strftime("%Y%m%d.%H%M", time.gmtime())


def _clocks() -> tuple[float, float]:
    return time.perf_counter(), time.thread_time()


def _times(phase: str, start: tuple[float, float], end: tuple[float, float]) -> dict[str, float]:
    return {
        f"Elapsed_Time_{phase}": end[0] - start[0],
        f"UserCPU_Time_{phase}": end[1] - start[1],
        f"UserCPU_Time_millis_{phase}": 1000 * (end[1] - start[1]),
    }
