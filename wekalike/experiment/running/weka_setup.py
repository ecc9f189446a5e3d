"""Weka's experiment command line: an experiment, its producer, evaluator and listener."""

from collections.abc import Iterator
from typing import Any, ClassVar

from wekalike.core import Classifier, Kind, Scheme, nested, option
from wekalike.data import Instances
from wekalike.errors import DataError, OptionError
from wekalike.experiment.entries import distinct_names
from wekalike.experiment.experiment import Experiment
from wekalike.experiment.results import Results
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.columns import Row
from wekalike.experiment.storing.result_files import arff_lines, text_rows
from wekalike.experiment.storing.tabulate import selected, text_column
from wekalike.io.files import read
from wekalike.javacompat import escape, fixed, java_double, quote

_ZERO_R = "weka.classifiers.rules.ZeroR"


class SplitEvaluator(Scheme, kind="split evaluator"):
    """Trains and tests a classifier on one split."""

    nominal: ClassVar[bool]

    no_size_determination: bool = option(
        "-no-size", "Accepted as in Weka; the sizes of Java objects are unknown.", default=False
    )
    classifier: Classifier = nested("-W", "The scheme to test.", default=_ZERO_R, style="tail")

    def settings_for_experiment(self) -> dict[str, Any]:
        return {}


class ClassifierSplitEvaluator(SplitEvaluator, name="weka.experiment.ClassifierSplitEvaluator"):
    """Gives the statistics of a classifier on a nominal class."""

    nominal = True

    class_for_ir_statistics: int = option(
        "-C",
        "The class, from 1, that the per-class columns describe.",
        default=1,
        min=1,
        gui="classForIRStatistics",
    )
    attribute_id: int = option(
        "-I", "Only 0: rows' identifiers are not listed.", default=0, gui="attributeID"
    )
    pred_target_column: bool = option("-P", "Not supported.", default=False)

    def validate(self) -> None:
        if self.attribute_id or self.pred_target_column:
            raise OptionError(
                "ClassifierSplitEvaluator cannot list single rows with -I or -P. "
                "For predictions, run the classifier itself with -s RUN -p 0."
            )

    def settings_for_experiment(self) -> dict[str, Any]:
        return {"positive": self.class_for_ir_statistics - 1}


class RegressionSplitEvaluator(SplitEvaluator, name="weka.experiment.RegressionSplitEvaluator"):
    """Gives the statistics of a classifier on a numeric class."""

    nominal = False


class ResultProducer(Scheme, kind="result producer"):
    """Divides each data set for each run."""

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

    def settings_for_experiment(self) -> dict[str, Any]:
        raise NotImplementedError


class CrossValidationResultProducer(
    ResultProducer, name="weka.experiment.CrossValidationResultProducer"
):
    """Gives a result for each fold of a stratified cross-validation, seeded by the run's number."""

    num_folds: int = option("-X", "The number of folds.", default=10, min=2)

    def settings_for_experiment(self) -> dict[str, Any]:
        return {"folds": self.num_folds}


class RandomSplitResultProducer(ResultProducer, name="weka.experiment.RandomSplitResultProducer"):
    """Gives one result a run, from a stratified random split that the run's number seeds."""

    train_percent: float = option("-P", "The percentage to train on.", default=66.0, min=0, max=100)
    randomize_data: bool = option("-R", "Keep the rows in file order.", default=True)

    def settings_for_experiment(self) -> dict[str, Any]:
        return {"split": self.train_percent, "shuffle": self.randomize_data}


class ResultListener(Scheme, kind="result listener"):
    """Writes the results."""

    output_file: str = option(
        "-O", "The file to write; - is standard output.", default="-", file="write"
    )

    def text(self, table: Instances) -> Iterator[str]:
        raise NotImplementedError


class CSVResultListener(ResultListener, name="weka.experiment.CSVResultListener"):
    """Writes the results as CSV, with every digit."""

    def text(self, table: Instances) -> Iterator[str]:
        yield ",".join(table.header.names) + "\n"
        yield from (",".join(row) + "\n" for row in text_rows(table, quote, "?", java_double))


class InstancesResultListener(ResultListener, name="weka.experiment.InstancesResultListener"):
    """Writes the results as ARFF, with 6 decimals."""

    def text(self, table: Instances) -> Iterator[str]:
        return arff_lines(table, lambda value: fixed(value, 6))


class _Unrounded(Experiment):
    @staticmethod
    def _stored(figures: Row) -> Row:
        return figures


class WekaExperiment(
    Scheme,
    name="weka.experiment.Experiment",
    kind=Kind("experiment", "wekalike.runs.weka_experiment:WekaExperimentRun"),
):
    """Runs one classifier on data sets, several times, and saves a result for each fold or split.

    To compare several schemes in one command, use `wekalike experiment`.
    """

    execute: bool = option("-r", "Run the experiment; else only check the line.", default=False)
    run_lower: int = option("-L", "The number of the first run.", default=1)
    run_upper: int = option("-U", "The number of the last run.", default=10)
    datasets: tuple[str, ...] = option(
        "-T", "A data file; its class is last.", default=(), file="read"
    )
    result_listener: ResultListener = nested(
        "-D", "Where the results go.", default="weka.experiment.InstancesResultListener"
    )
    notes: str | None = option("-N", "Accepted as in Weka; no effect.", default=None)
    verbose: bool = option("-verbose", "Accepted as in Weka; no effect.", default=False)
    load: str | None = option("-l", "Not supported.", default=None)
    save: str | None = option("-s", "Not supported.", default=None)
    xml: str | None = option("-xml", "Not supported.", default=None)
    jobs: int | None = option("--jobs", "Cores to use; by default all.", default=None, min=1)
    result_producer: ResultProducer = nested(
        "-P",
        "How the data is divided.",
        default="weka.experiment.CrossValidationResultProducer",
        style="tail",
    )

    def validate(self) -> None:
        if self.load or self.save or self.xml:
            raise OptionError(
                "Weka's saved experiments (-l, -s, -xml) hold Java objects. Write the set-up as "
                "a study file, and run: wekalike experiment study.toml"
            )
        if self.run_lower > self.run_upper:
            raise OptionError("The first run (-L) must not come after the last (-U).")

    def experiment(self) -> Experiment:
        """Read the data, and check that it suits the evaluator."""
        if not self.datasets:
            raise OptionError("Give the data with -T FILE, once for each file.")
        evaluator, tables = self.result_producer.split_evaluator, list(map(read, self.datasets))
        for path, table in zip(self.datasets, tables, strict=True):
            if table.header.class_attribute.is_nominal != evaluator.nominal:
                other = "Regression" if evaluator.nominal else "Classifier"
                kind = table.header.class_attribute.type
                raise DataError(f"The class of {path} is {kind}. Use {other}SplitEvaluator.")
        names = distinct_names([escape(table.header.relation) for table in tables])
        return _Unrounded(
            [evaluator.classifier],
            dict(zip(names, tables, strict=True)),
            runs=range(self.run_lower, self.run_upper + 1),
            **self.result_producer.settings_for_experiment(),
            **evaluator.settings_for_experiment(),
        )


def weka_columns(results: Results, experiment: Experiment) -> Instances:
    """The results as Weka writes them: without our columns, and without folds that failed."""
    ours = {*experiment.measures, *columns.OUR_TEXTS}
    names = [name for name in results.table.header.names if name not in ours]
    return selected(results.table.take(text_column(results.table, columns.ERROR)[0] == 0), names)
