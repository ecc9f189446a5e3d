"""Weka's experiment command line: an experiment, and the listeners that write its results."""

from collections.abc import Iterator

from wekalike.core import Kind, Scheme, nested, option
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.experiment.running.producers import ResultProducer
from wekalike.experiment.storing.result_files import arff_lines, text_rows
from wekalike.javacompat import fixed, java_double, quote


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


class WekaExperiment(
    Scheme,
    name="weka.experiment.Experiment",
    kind=Kind("experiment", "wekalike.runs.weka_experiment:WekaExperimentRun"),
):
    """Runs one scheme on data sets, several times, and saves a result for each fold or split.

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
