"""The runs that compare schemes: a whole experiment, or the analysis of saved results."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any, Self

from wekalike.core import Classifier, registry
from wekalike.core.options import Option
from wekalike.core.outputs import NamedFile, check_outputs
from wekalike.core.scheme import option_words
from wekalike.core.shell import shell_line
from wekalike.errors import OptionError, warn
from wekalike.experiment import Comparison, Experiment, Results
from wekalike.experiment.entries import scheme_key
from wekalike.experiment.results import find_scheme
from wekalike.experiment.storing.columns import TOTAL
from wekalike.experiment.testing.comparison import check_test
from wekalike.runs.base import Result, Run
from wekalike.runs.data_files import Source
from wekalike.runs.options import command_option, schemes_option, source_name

FORMATS = ("table", "weka", "csv", "markdown", "latex")


class ExperimentResult(Result):
    """The `results`, with a row for each fold, and one of the `comparisons` for each metric."""

    run: "Analysis"

    def __init__(self, run: "Analysis", results: Results, experiment: Experiment | None) -> None:
        super().__init__(run)
        self.results, self.experiment = results, experiment
        baseline = run.baseline_among(results.schemes)
        settings: dict[str, Any] = {"test": run.test_name, "alpha": run.level, "rope": run.rope}
        self.comparisons: list[Comparison] = [
            results.compare(metric, baseline, **settings) for metric in run.metrics or [None]
        ]
        self.status = 1 if results.failures else 0
        if run.format_name in ("weka", "csv"):
            for note in (note for each in self.comparisons for note in each.notes):
                warn(note)

    def pieces(self) -> Iterator[str]:
        if self.run.format_name == "weka":
            from wekalike.experiment.testing.weka_tester import weka_table

            yield from (weka_table(self.results.table, each) for each in self.comparisons)
        else:
            from wekalike.experiment.tables.formats import render

            yield render(self.comparisons, self.run.format_name)

    def write_files(self) -> None:
        super().write_files()
        if self.run.plot:
            from wekalike.report.experiment_figures import critical_difference
            from wekalike.report.figures import save_figure
            from wekalike.report.learning_curves import learning_curves

            if TOTAL in self.results.table.header.names:
                figure = learning_curves(self.results, self.comparisons[0].metric)
            else:
                figure = critical_difference(*self.comparisons)
            save_figure(figure, self.run.plot)

    def page(self) -> str:
        from wekalike.report.experiment_page import experiment_page

        lines = self.run.spelled_out(self.experiment).lines()
        return experiment_page(self.results, self.comparisons, lines, self.experiment)


class Analysis(Run[ExperimentResult]):
    """How results are tested and shown. What is None is left to a study file or the default."""

    metrics: tuple[str, ...] = command_option(
        "--metric NAME",
        "a measure such as f1, auc, gmean or rmse, or one of Weka's columns; may be repeated "
        "(default: Percent_correct, or rmse for a numeric class)",
        (),
    )
    baseline: str | None = command_option(
        "--baseline N|NAME", "the scheme to test against (default: 1, the first)", None
    )
    test: str | None = command_option(
        "--test NAME", "corrected (default), paired, bayesian or friedman", None
    )
    alpha: float | None = command_option(
        "--alpha", "the level of significance (default: 0.05)", None, show=str
    )
    rope: float | None = command_option(
        "--rope", "for the Bayesian test, a difference that counts as none", None, show=str
    )
    format: str | None = command_option(
        "--format NAME", "table (default), weka, csv, markdown or latex", None
    )
    report: str | None = command_option(
        "--report FILE.html",
        "write a self-contained page with tables and plots",
        None,
        file="write",
    )
    plot: str | None = command_option(
        "--plot FILE",
        "draw the critical-difference diagram, or any learning curves: .svg, .png or .pdf",
        None,
        file="write",
    )

    @property
    def test_name(self) -> str:
        return (self.test or "corrected").lower()

    @property
    def format_name(self) -> str:
        return (self.format or "table").lower()

    @property
    def level(self) -> float:
        return 0.05 if self.alpha is None else self.alpha

    def check_analysis(self) -> None:
        """Refuse now what would otherwise fail after all the work."""
        check_test(self.test_name, self.level, self.rope)
        if self.format_name not in FORMATS:
            raise OptionError(
                f"There is no format '{self.format_name}'. Use: {', '.join(FORMATS)}."
            )
        if self.format_name == "weka" and self.test_name not in ("corrected", "paired"):
            raise OptionError(
                f"Weka's format has no {self.test_name} test. Choose another --format."
            )

    def baseline_among(self, labels: Sequence[str]) -> int | str:
        """A number counts from 1 on the command line. A label that looks like one comes first."""
        word = self.baseline
        if word is None or word in labels or not word.isdecimal():
            return word or 0
        if not 1 <= int(word[:9]) <= len(labels):
            raise OptionError(f"There is no scheme {word}: numbers run from 1 to {len(labels)}.")
        return int(word) - 1

    def start(self) -> list[str]:
        """The command's name, and the words that are not flags."""
        raise NotImplementedError

    def words(self) -> list[str]:
        return [*self.start(), *self.flag_words()]

    def spelled_out(self, experiment: Experiment | None) -> Self:
        """The run that gives the same tables, with its defaults named, and writes nothing."""
        return self.replace(
            test=self.test_name, alpha=self.level, format=None, report=None, plot=None
        )

    def lines(self) -> list[str]:
        """The command in several lines: a line for each scheme, the design, and the analysis."""
        design: list[str] = []
        analysis: list[str] = []
        schemes: list[list[str]] = []
        for declared in self.changed_options():
            words = _joined(declared, option_words(self, declared))
            if declared.name == "schemes":
                schemes = [words[start : start + 2] for start in range(0, len(words), 2)]
            else:
                (analysis if declared.name in _ANALYSIS else design).extend(words)
        plugins = (["--plugin", source] for source in registry.plugins().requested)
        groups = ["wekalike", *self.start()], *schemes, design, analysis, *plugins
        return [shell_line(words) for words in groups if words]


_ANALYSIS = {declared.name for declared in Analysis.options()}


def _joined(declared: Option, words: list[str]) -> list[str]:
    """A label such as -1 would be taken for a flag if it stood alone."""
    return ["=".join(words)] if declared.name == "positive" else words


class CompareRun(Analysis):
    """Analyse the saved `results` of experiments, ours or Weka's."""

    results: Sequence[str]

    def compute(self) -> ExperimentResult:
        self.check_analysis()
        results = Results.load(*self.results)
        for failure in results.failures:
            warn(str(failure))
        return ExperimentResult(self, results, None)

    def files(self, role: str) -> list[NamedFile]:
        read = [NamedFile("results", path) for path in self.results if role == "read"]
        return super().files(role) + read

    def start(self) -> list[str]:
        return ["compare", *self.results]

    def arguments(self) -> dict[str, Any]:
        return {"results": list(self.results)} | super().arguments()


class ExperimentRun(Analysis):
    """Compare schemes on `datasets`: files, folders, bundled sets, data, or a study file."""

    datasets: Sequence[Source] = ()
    schemes: tuple[str | Classifier, ...] = schemes_option()
    runs: int | None = command_option("--runs N", "run r has the folds of -s r (default: 10)", None)
    folds: int | None = command_option("--folds N", "folds of each run (default: 10)", None)
    split: float | None = command_option(
        "--split PERCENT", "train on this share, in place of folds", None, show="{:.15g}".format
    )
    shuffle: bool = command_option(
        "--no-shuffle", "keep the rows in file order, and by default run once", True
    )
    class_index: str | None = command_option(
        "-c CLASS", "the class, by number or name (default: last)", None
    )
    positive: str | None = command_option(
        "--positive LABEL", "the class that f1 and its like describe (minority)", None
    )
    output: str | None = command_option(
        "--output -o FILE", "save a row for each fold, as .arff or .csv", None, file="write"
    )
    resume: bool = command_option("--resume", "run only what the --output still lacks", False)
    overwrite: bool = command_option("--overwrite", "replace an existing --output", False)
    share: bool = command_option(
        "--share", "build once what several schemes need; their times then mean little", False
    )
    jobs: int | None = command_option("--jobs N", "cores to use (default: all)", None)
    cluster: str | None = command_option(
        "--cluster ADDRESS", "run on the workers of this Dask scheduler", None
    )

    def compute(self) -> ExperimentResult:
        if study := self._study():
            return self._with_study(study).compute()
        self.check_analysis()
        experiment = self._experiment()
        check_outputs(experiment.files(), self.files("write"))
        results = experiment.run(
            jobs=self.jobs,
            cluster=self.cluster,
            output=self.output,
            resume=self.resume,
            overwrite=self.overwrite,
        )
        return ExperimentResult(self, results, experiment)

    def start(self) -> list[str]:
        return ["experiment", *map(source_name, self.datasets)]

    def flag_words(self) -> list[str]:
        options = self.changed_options()
        return [word for each in options for word in _joined(each, option_words(self, each))]

    def arguments(self) -> dict[str, Any]:
        return {"datasets": self.start()[1:]} | super().arguments()

    def spelled_out(self, experiment: Experiment | None) -> Self:
        assert experiment is not None
        protocol = experiment.protocol
        return (
            super()
            .spelled_out(experiment)
            .replace(
                schemes=experiment.schemes,
                runs=len(experiment.runs),
                folds=None if protocol.split else protocol.folds,
                **dict.fromkeys(("output", "jobs", "cluster")),
                **dict.fromkeys(("resume", "overwrite"), False),
            )
        )

    def _study(self) -> str | None:
        names = (name for name in self.datasets if isinstance(name, str))
        studies = [name for name in names if name.lower().endswith(".toml")]
        if len(studies) > 1:
            raise OptionError("Give one study file at a time.")
        return studies[0] if studies else None

    def _with_study(self, path: str) -> Self:
        """Take from a study file what this run does not say."""
        from wekalike.runs.study import read_study

        datasets = [each for each in self.datasets if each is not path]
        given = {each.name for each in self.changed_options()}
        for rivals in ({"folds", "split"}, {"jobs", "cluster"}):
            given |= rivals if given & rivals else set()
        if self.test and self.test_name != "bayesian":
            given.add("rope")
        settings = read_study(path, self.options())
        settings["datasets"] = datasets or settings.get("datasets", [])
        run = dataclasses.replace(self, **{k: v for k, v in settings.items() if k not in given})
        for key in ("datasets", "schemes"):
            if not getattr(run, key):
                raise OptionError(f'{path} names no {key}. Add a line: {key} = ["...", "..."]')
        if run._study():
            raise OptionError(f"{path} names another study file. List its data sets instead.")
        run.check_files()
        check_outputs([NamedFile("the study", path)], run.files("write"))
        return run

    def _experiment(self) -> Experiment:
        if not self.datasets or not self.schemes:
            raise OptionError(
                "Give data and schemes, as in: wekalike experiment iris -B ZeroR -B NaiveBayes"
            )
        if self.folds is not None and self.split is not None:
            raise OptionError("Give --folds or --split, not both.")
        if self.split is not None and 0 < self.split < 1:
            warn(f"--split is a percentage, so this trains on {self.split:g}% of the rows.")
        experiment = Experiment(
            self.schemes,
            self.datasets,
            runs=self.runs,
            folds=10 if self.folds is None else self.folds,
            split=self.split,
            shuffle=self.shuffle,
            positive="minority" if self.positive is None else self.positive,
            class_index=self.class_index,
            metrics=self.metrics,
            share=self.share,
        )
        labels = list(experiment.schemes)
        specs = [" ".join(scheme_key(each)).strip() for each in experiment.schemes.values()]
        find_scheme(self.baseline_among(labels), labels, specs)
        if len(labels) < 2 and (self.plot or self.test_name == "friedman"):
            raise OptionError("Ranking needs at least two schemes. Add another -B.")
        return experiment
