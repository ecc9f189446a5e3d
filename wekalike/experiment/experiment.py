"""An experiment: every scheme on the same folds of every data set."""

import itertools
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from wekalike import __version__, limits
from wekalike.core import Classifier
from wekalike.core.outputs import NamedFile, check_outputs
from wekalike.core.parallel import available_cores
from wekalike.data import Instances
from wekalike.errors import DataError, OptionError, warn
from wekalike.evaluation.leaks import warn_if_oversampled
from wekalike.experiment.entries import Dataset, Source, labelled_schemes, load_datasets, scheme_key
from wekalike.experiment.results import Results
from wekalike.experiment.running.jobs import ComparisonPlan, Job, forget_shared_fold
from wekalike.experiment.running.processes import Done, run_on_cores
from wekalike.experiment.running.protocols import Protocol
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.checksums import stored_form
from wekalike.experiment.storing.columns import Row
from wekalike.experiment.storing.journal import Journal
from wekalike.experiment.storing.tabulate import Sheet, rounded_row
from wekalike.experiment.testing.metrics import measures_to_compute
from wekalike.monitor import report_progress

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Experiment:
    """Every scheme on the same folds of every data set. Making one reads and checks the data.

    Args:
        schemes: Classifiers or option strings, such as `"nb=NaiveBayes"`; or a mapping by label.
        datasets: Data sets, files, folders or bundled names; or a mapping by name.
        runs: How many runs, or a range of their numbers. Run r has the folds of Weka's `-s r`.
            The default is 10, or 1 without shuffling.
        folds: The number of folds of each run.
        split: Train on this percentage of the rows, in place of cross-validating.
        shuffle: False keeps the rows in file order.
        positive: The class that per-class measures describe: a label, its index, or `minority`.
        class_index: The class by index, by name, or as `first` or `last`. By default it is the
            class that a data set has, or else its last attribute.
        metrics: Measures to compute besides Weka's columns and the built-in ones, such as
            `precision@20` or a plugin's.
        share: Build a model or an inner fold only once, if several schemes need it on the same
            rows. Only the columns of times change: the first scheme pays for what is shared.
    """

    def __init__(
        self,
        schemes: Iterable[Classifier | str] | Mapping[str, Classifier | str],
        datasets: Iterable[Source] | Mapping[str, Source],
        *,
        runs: int | range | None = None,
        folds: int = 10,
        split: float | None = None,
        shuffle: bool = True,
        positive: int | str = "minority",
        class_index: int | str | None = None,
        metrics: Iterable[str] = (),
        share: bool = False,
    ) -> None:
        self.share = share
        runs = (10 if shuffle else 1) if runs is None else runs
        self.runs = runs if isinstance(runs, range) else range(1, runs + 1)
        self.protocol = Protocol(folds, split, shuffle)
        one_scheme = isinstance(schemes, Classifier | str)
        self.schemes = labelled_schemes([schemes] if one_scheme else schemes)  # type: ignore[list-item]
        one_set = isinstance(datasets, Instances | str | os.PathLike)
        self.datasets = load_datasets([datasets] if one_set else datasets, class_index, positive)  # type: ignore[list-item]
        self._check()
        self.is_nominal = self.datasets[0].data.header.class_attribute.is_nominal
        self.measures = measures_to_compute(metrics, nominal=self.is_nominal)

    def __repr__(self) -> str:
        return (
            f"<Experiment: {', '.join(self.schemes)} on {len(self.datasets)} data sets, "
            f"{len(self.runs)} runs of {self.protocol}>"
        )

    def files(self) -> list[NamedFile]:
        """The files that the data sets came from."""
        sources = (each.source for each in self.datasets if each.source)
        return [NamedFile("one of the data sets", str(source)) for source in sources]

    def run(
        self,
        executor: "Executor | None" = None,
        *,
        jobs: int | None = None,
        cluster: str | None = None,
        output: str | os.PathLike[str] | None = None,
        resume: bool = False,
        overwrite: bool = False,
        progress: Callable[[int, int], None] | None = None,
    ) -> Results:
        """Run it. A scheme that fails on a data set gives a warning and a marked cell.

        Args:
            executor: Any `concurrent.futures.Executor` to run the jobs on.
            jobs: Otherwise, how many cores of this machine to use; by default all.
            cluster: Or the address of a Dask scheduler.
            output: An `.arff` or `.csv` file for the results. Until it is written, finished jobs
                are kept beside it.
            resume: Run only what an earlier run with this `output` left undone.
            overwrite: Replace an existing `output`.
            progress: Called with the number of jobs finished and the number of all jobs.
        """
        runner = job_runner(executor, jobs, cluster)
        check_outputs(self.files(), [NamedFile("--output", os.fspath(output))] if output else [])
        keys = self._keys()
        with Journal(output, resume=resume, overwrite=overwrite) as journal:
            sheet = self._filled(keys, journal, runner, progress or (lambda *_: None))
            results = Results(sheet.table(*self._columns()))
            journal.finish(results)
        for failure in results.failures:
            warn(str(failure))
        return results

    def _filled(
        self,
        keys: dict[Job, Row],
        journal: Journal,
        runner: Callable[..., None],
        progress: Callable[[int, int], None],
    ) -> Sheet:
        """Take the rows that the journal has, and run the jobs of the others."""
        sheet, places = Sheet(len(keys)), {job: place for place, job in enumerate(keys)}
        for job, row in journal.recover(keys, self.measures):
            sheet.put(places[job], row)
        finished = itertools.count(int(sheet.filled.sum()))

        def count() -> None:
            number = next(finished)
            progress(number, len(keys))
            report_progress(f"Fold {number} of {len(keys)}", number, len(keys))

        def done(job: Job, figures: Row) -> None:
            journal.keep(row := rounded_row(figures) | keys[job])
            sheet.put(places[job], row)
            count()

        count()
        self._execute(runner, [job for job in keys if not sheet.filled[places[job]]], done)
        return sheet

    def _check(self) -> None:
        needs = {"scheme": self.schemes, "data set": self.datasets, "run": self.runs}
        for what, given in needs.items():
            if not given:
                raise OptionError(f"An experiment needs at least one {what}.")
        kinds = {each.data.header.class_attribute.is_nominal: each for each in self.datasets}
        if len(kinds) > 1:
            raise DataError(
                f"{kinds[True].name} has a nominal class and {kinds[False].name} a numeric one, "
                "so no measure fits both. Run them as two experiments."
            )
        for each in self.datasets:
            warn_if_oversampled(each.data.header, next(iter(self.schemes.values())))
            if self.protocol.parts > len(each.data):
                raise DataError(
                    f"{each.source or each.name} has {len(each.data)} rows, too few for "
                    f"{self.protocol.parts} folds. Use fewer folds."
                )
        runs = (self.runs.stop - self.runs.start) // self.runs.step
        size = len(self.schemes) * len(self.datasets) * runs * self.protocol.parts
        limits.EXPERIMENT_ROWS.check(size, "This experiment")

    def _keys(self) -> dict[Job, Row]:
        """What each job's row says about the job, in Weka's order of rows."""
        keys, copies = {}, Counter[tuple[str, str]]()
        about_data = [self._about(dataset) for dataset in self.datasets]
        for s, (label, scheme) in enumerate(self.schemes.items()):
            name, options = key = scheme_key(scheme)
            copies[key] += 1
            about_scheme: Row = {
                columns.SCHEME: name,
                columns.OPTIONS: options,
                columns.VERSION_ID: str(copies[key]),
                columns.LABEL: label,
            }
            for d, about in enumerate(about_data):
                for run in self.runs:
                    for fold in range(self.protocol.parts):
                        part = str(fold + 1) if self.protocol.split is None else None
                        place: Row = {columns.RUN: str(run), columns.FOLD: part}
                        keys[Job(s, d, run, fold)] = about_scheme | about | place
        return keys

    def _about(self, dataset: Dataset) -> Row:
        return {
            columns.DATASET: dataset.name,
            columns.CHECKSUM: stored_form([dataset.checksum]),
            columns.COPIES: stored_form(dataset.copies),
            columns.CLASS: dataset.data.header.class_attribute.name,
            columns.POSITIVE: dataset.positive_label,
            columns.PROTOCOL: str(self.protocol),
            columns.WRITER: f"wekalike-{__version__}",
        }

    def _columns(self) -> tuple[list[str], list[str]]:
        """Weka's columns and ours. Between them go any figures that the models report."""
        keys = [k for k in columns.KEYS if k != columns.FOLD or self.protocol.split is None]
        wekas = columns.CLASSIFICATION if self.is_nominal else columns.REGRESSION
        return keys + wekas, [*self.measures, *columns.OUR_TEXTS]

    def _execute(self, runner: Callable[..., None], jobs: list[Job], done: Done) -> None:
        # Large data goes first, so that no core is left alone with a long job at the end.
        sizes = [len(each.data) * len(each.data.attributes) for each in self.datasets]
        jobs = sorted(
            jobs, key=lambda j: (-sizes[j.dataset], j.dataset, j.run, j.fold if self.share else 0)
        )
        schemes = tuple(self.schemes.values())
        plan = ComparisonPlan(schemes, self.protocol, self.measures, self.share)
        try:
            if jobs:
                runner(plan, self.datasets, jobs, done)
        finally:
            forget_shared_fold()


def job_runner(
    executor: "Executor | None", jobs: int | None, cluster: str | None
) -> Callable[..., None]:
    if sum(choice is not None for choice in (executor, jobs, cluster)) > 1:
        raise OptionError("Give only one of: a number of jobs, a cluster, an executor.")
    if executor is None and cluster is None:
        if jobs is not None and jobs < 1 and jobs != -1:
            raise OptionError(f"The number of jobs must be at least 1, not {jobs}.")
        return partial(run_on_cores, cores=jobs if jobs and jobs > 0 else available_cores())
    from wekalike.experiment.running.executors import run_on_cluster, run_on_executor

    if executor is not None:
        return partial(run_on_executor, executor=executor)
    return partial(run_on_cluster, address=str(cluster))
