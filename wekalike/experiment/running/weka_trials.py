"""Running an experiment that is set up in Weka's words, on the cores of this machine."""

from dataclasses import dataclass, field

from wekalike import limits
from wekalike.core import Classifier
from wekalike.core.outputs import NamedFile
from wekalike.core.parallel import available_cores
from wekalike.data import Instances
from wekalike.errors import DataError, OptionError, warn
from wekalike.evaluation.leaks import warn_if_oversampled
from wekalike.experiment.entries import Dataset, distinct_names, load_datasets, scheme_key
from wekalike.experiment.running.jobs import Job, Plan
from wekalike.experiment.running.processes import run_on_cores
from wekalike.experiment.running.producers import ResultProducer, Trial
from wekalike.experiment.running.weka_setup import WekaExperiment
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.columns import Row
from wekalike.experiment.storing.tabulate import Sheet, selected, text_column
from wekalike.io.files import read
from wekalike.javacompat import escape
from wekalike.monitor import report_progress

_OPTIONAL_KEYS = (columns.FOLD, columns.TOTAL)


@dataclass
class _ProducerPlan(Plan):
    """A job's `fold` counts the trials of its run."""

    producer: ResultProducer
    _latest: dict[tuple[int, int], list[Trial]] = field(default_factory=dict)

    def __reduce__(self) -> tuple[type, tuple[ResultProducer]]:
        return _ProducerPlan, (self.producer,)

    def figures(self, dataset: Dataset, job: Job) -> dict[str, float]:
        data, key = dataset.data, (job.dataset, job.run)
        if key not in self._latest:
            self._latest = {key: self.producer.trials(lambda: data, len(data), job.run)}
        return self.producer.evaluator.figures(*self._latest[key][job.fold].rows())


class WekaTrials:
    """Making one reads and checks the data. `files` are the further ones that it reads."""

    def __init__(self, setup: WekaExperiment) -> None:
        if not setup.datasets:
            raise OptionError("Give the data with -T FILE, once for each file.")
        self._setup, self._producer = setup, setup.result_producer
        tables = list(map(read, setup.datasets))
        self.files: list[NamedFile] = []
        for path, table in zip(setup.datasets, tables, strict=True):
            self.files += self._producer.check(table, path)
            if isinstance(scheme := self._producer.evaluator.tested, Classifier):
                warn_if_oversampled(table.header, scheme)
        names = distinct_names([escape(table.header.relation) for table in tables])
        self._datasets = load_datasets(dict(zip(names, tables, strict=True)), None, 0)
        self._keys = self._job_keys()

    def run(self) -> tuple[Instances, bool]:
        """The results as Weka writes them, and whether any failed. Those are left out."""
        sheet, places = Sheet(len(self._keys)), {job: n for n, job in enumerate(self._keys)}
        scheme = self._producer.evaluator.tested
        name, options = scheme_key(scheme)
        about: Row = {columns.SCHEME: name, columns.OPTIONS: options, columns.VERSION_ID: "1"}
        failures: dict[str, object] = {}
        finished = iter(range(1, len(places) + 1))

        def done(job: Job, figures: Row) -> None:
            dataset, number = self._datasets[job.dataset].name, next(finished)
            sheet.put(places[job], figures | about | {columns.DATASET: dataset, **self._keys[job]})
            if columns.ERROR in figures:
                failures.setdefault(dataset, figures[columns.ERROR])
            report_progress(f"Fold {number} of {len(places)}", number, len(places))

        cores = self._setup.jobs or available_cores()
        run_on_cores(_ProducerPlan(self._producer), self._datasets, list(places), done, cores)
        for dataset, message in failures.items():
            warn(f"{scheme.short_name()} failed on {dataset}: {message}")
        return self._table(sheet), bool(failures)

    def _table(self, sheet: Sheet) -> Instances:
        own = next(iter(self._keys.values()))
        keys = [k for k in (*columns.KEYS, columns.TOTAL) if k in own or k not in _OPTIONAL_KEYS]
        table = sheet.table(keys + self._producer.evaluator.columns, [columns.ERROR])
        table = table.take(text_column(table, columns.ERROR)[0] == 0)
        table = self._producer.finished(table.select(range(len(table.attributes) - 1)))
        return selected(table, table.header.names)

    def _job_keys(self) -> dict[Job, dict[str, str]]:
        runs = range(self._setup.run_lower, self._setup.run_upper + 1)
        keys: dict[Job, dict[str, str]] = {}
        for d, dataset in enumerate(self._datasets):
            for run in runs:
                trials = self._trials(dataset.data, run, self._setup.datasets[d])
                to_come = len(trials) * (runs.stop - run)
                limits.EXPERIMENT_ROWS.check(len(keys) + to_come, "This experiment")
                keys |= {Job(0, d, run, n): trial.keys for n, trial in enumerate(trials)}
        return keys

    def _trials(self, data: Instances, run: int, path: str) -> list[Trial]:
        try:
            return self._producer.trials(lambda: data, len(data), run)
        except DataError as error:
            raise DataError(f"{path}: {error}") from None
