"""An experiment on one data set that stops testing the schemes which fall behind."""

import math
from collections import Counter
from contextlib import suppress
from typing import cast

import numpy as np

from wekalike.data import Floats
from wekalike.errors import OptionError, python_warning, warn
from wekalike.evaluation.measures import Measure
from wekalike.experiment.experiment import Experiment, job_runner
from wekalike.experiment.results import Results
from wekalike.experiment.running.jobs import ComparisonPlan, Job
from wekalike.experiment.storing.columns import ERROR, Row
from wekalike.experiment.storing.tabulate import Sheet, rounded_row
from wekalike.monitor import Cancelled, Monitor, checkpoint, current_monitor, report_progress

_FIRST_FOLDS, _FINALISTS = 3, 4


class Race(Experiment):
    """After three folds the worse half of the schemes is dropped, and after one run all but four.

    The first scheme is the baseline, and always stays. Only time can make two races differ.
    """

    def run_for(
        self, goal: Measure, cores: int | None, seconds: float = math.inf
    ) -> tuple[Results, dict[str, int]]:
        """The results, and each scheme's number of folds, without one that time cut short."""
        rows: dict[Job, Row] = {}
        alive = list(range(len(self.schemes)))
        monitor = current_monitor() or Monitor(on_warning=python_warning)
        with suppress(Cancelled), monitor.child(seconds=seconds).watching():
            self._race(goal, cores, alive, rows)
        checkpoint()  # The cause may have been the user, and not the time.
        if Job(0, 0, self.runs[0], 0) not in rows:
            raise OptionError("The time ran out before one model was tested. Raise --time.")
        folds = self._folds()
        whole = [all(Job(s, 0, *fold) in rows for s in alive) for fold in folds]
        usable = folds[: max([*whole, False].index(False), 1)]
        keys = {job: key for job, key in self._keys().items() if job in rows and job[2:] in usable}
        sheet = Sheet(len(keys))
        for place, (job, key) in enumerate(keys.items()):
            sheet.put(place, rounded_row(rows[job]) | key)
        results, labels = Results(sheet.table(*self._columns())), list(self.schemes)
        for failure in results.failures:
            warn(str(failure))
        return results, dict(Counter(labels[job.scheme] for job in keys))

    def _folds(self) -> list[tuple[int, int]]:
        return [(run, fold) for run in self.runs for fold in range(self.protocol.parts)]

    def _race(
        self, goal: Measure, cores: int | None, alive: list[int], rows: dict[Job, Row]
    ) -> None:
        """Fill `rows` fold by fold, and thin out `alive`."""
        plan = ComparisonPlan(tuple(self.schemes.values()), self.protocol, self.measures)
        runner, folds, start = job_runner(None, cores, None), self._folds(), 0

        def done(job: Job, figures: Row) -> None:
            rows[job], number = figures, folds.index(job[2:])
            report_progress(f"Fold {number + 1}, with {len(alive)} schemes", number, len(folds))

        run = self.protocol.parts
        stages = {min(_FIRST_FOLDS, run): max(len(alive) // 2, _FINALISTS)}
        stages |= {run: _FINALISTS} if run > _FIRST_FOLDS else {}
        for stop, places in {**stages, len(folds): len(alive)}.items():
            jobs = [Job(s, 0, *fold) for fold in folds[start:stop] for s in alive]
            runner(plan, self.datasets, jobs, done)
            table = [[rows[Job(s, 0, *fold)] for fold in folds[:stop]] for s in alive[1:]]
            merits = np.array([_merit(each, goal) for each in table])
            alive[1:], start = [alive[1 + i] for i in _best(merits, places)], stop


def _merit(rows: list[Row], goal: Measure) -> float:
    """The mean of the folds that have a value, with more being better; NaN after a failure."""
    if any(ERROR in row for row in rows):
        return math.nan
    values = [value for row in rows if math.isfinite(value := cast(float, row[goal.name]))]
    return float(goal.merit(np.mean(values))) if values else -math.inf


def _best(merits: Floats, places: int) -> list[int]:
    order = np.argsort(-merits, kind="stable")[:places]
    return sorted(order[~np.isnan(merits[order])].tolist())
