"""Compare schemes on data sets, with significance tests."""

import argparse
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from wekalike.cli.arguments import Parser
from wekalike.cli.comparing import (
    add_analysis_flags,
    analyse,
    analysis_lines,
    baseline_of,
    check_analysis,
)
from wekalike.errors import OptionError, warn

if TYPE_CHECKING:
    from wekalike.experiment import Experiment

_EXAMPLES = """

  wekalike experiment iris diabetes -B ZeroR -B NaiveBayes -B "pruned=J48 -C 0.1"
  wekalike experiment data/ -B BayesNet -B EnsBNOpt --metric f1 --output results.arff
  wekalike experiment study.toml"""


def _parser() -> Parser:
    parser = Parser("experiment", f"{__doc__}{_EXAMPLES}")
    add = parser.add_argument
    add("datasets", nargs="*", metavar="DATA", help="files, folders, bundled sets, or a study.toml")
    add(
        "-B",
        dest="schemes",
        action="append",
        metavar="SCHEME",
        help='a classifier with its options and any label, as in "nb=NaiveBayes -K"; repeat it',
    )
    add("--runs", type=int, metavar="N", help="run r has the folds of -s r (default: 10)")
    add("--folds", type=int, metavar="N", help="folds of each run (default: 10)")
    add("--split", type=float, metavar="PERCENT", help="train on this share, in place of folds")
    add(
        "--no-shuffle",
        dest="shuffle",
        action="store_false",
        default=None,
        help="keep the rows in file order, and by default run once",
    )
    add("-c", dest="class", metavar="CLASS", help="the class, by number or name (default: last)")
    add("--positive", metavar="LABEL", help="the class that f1 and its like describe (minority)")
    add("--output", "-o", metavar="FILE", help="save a row for each fold, as .arff or .csv")
    add("--resume", action="store_true", help="run only what the --output still lacks")
    add("--overwrite", action="store_true", help="replace an existing --output")
    add("--jobs", type=int, metavar="N", help="cores to use (default: all)")
    add("--cluster", metavar="ADDRESS", help="run on the workers of this Dask scheduler")
    add_analysis_flags(parser)
    return parser


def run(args: list[str]) -> int:
    parser = _parser()
    options, unknown = parser.parse_known_intermixed_args(args)
    if unknown:
        quotes = '. A scheme and its options go in quotes, as in -B "J48 -C 0.1"'
        hint = "" if unknown[0].startswith("--") else quotes
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
    _add_study(options)
    check_analysis(options)
    experiment = _experiment(options)
    with _progress_bar() as progress, _without_logs() if options.cluster else nullcontext():
        results = experiment.run(
            jobs=options.jobs,
            cluster=options.cluster,
            output=options.output,
            resume=options.resume,
            overwrite=options.overwrite,
            progress=progress,
        )
    return analyse(results, options, _command(options, experiment), experiment)


def _add_study(options: argparse.Namespace) -> None:
    """Take from a study file what the command line does not say."""
    studies = [name for name in options.datasets if name.lower().endswith(".toml")]
    if len(studies) > 1:
        raise OptionError("Give one study file at a time.")
    if not studies:
        return
    from wekalike.experiment.study import read_study

    options.datasets.remove(studies[0])
    given = {key for key, value in vars(options).items() if value not in (None, [])}
    for rivals in ({"folds", "split"}, {"jobs", "cluster"}):
        given |= rivals if given & rivals else set()
    if options.test and options.test.lower() != "bayesian":
        given.add("rope")
    vars(options).update({k: v for k, v in read_study(studies[0]).items() if k not in given})
    for key in ("datasets", "schemes"):
        if not vars(options)[key]:
            raise OptionError(f'{studies[0]} names no {key}. Add a line: {key} = ["...", "..."]')


def _experiment(options: argparse.Namespace) -> "Experiment":
    from wekalike.experiment import Experiment
    from wekalike.experiment.entries import scheme_key
    from wekalike.experiment.results import find_scheme

    if not options.datasets or not options.schemes:
        raise OptionError(
            "Give data and schemes, as in: wekalike experiment iris -B ZeroR -B NaiveBayes"
        )
    if options.folds is not None and options.split is not None:
        raise OptionError("Give --folds or --split, not both.")
    if options.split is not None and 0 < options.split < 1:
        warn(f"--split is a percentage, so this trains on {options.split:g}% of the rows.")
    experiment = Experiment(
        options.schemes,
        options.datasets,
        runs=options.runs,
        folds=10 if options.folds is None else options.folds,
        split=options.split,
        shuffle=options.shuffle is not False,
        positive="minority" if options.positive is None else options.positive,
        class_index=vars(options)["class"],
        metrics=options.metrics or (),
    )
    labels = list(experiment.schemes)
    specs = [" ".join(scheme_key(each)).strip() for each in experiment.schemes.values()]
    find_scheme(baseline_of(options.baseline, labels), labels, specs)
    if len(labels) < 2 and (options.plot or options.test == "friedman"):
        raise OptionError("Ranking needs at least two schemes. Add another -B.")
    return experiment


def _command(options: argparse.Namespace, experiment: "Experiment") -> list[str]:
    """The lines of a command that gives these tables again, with no study file."""
    protocol = experiment.protocol
    design = ["--runs", str(len(experiment.runs))]
    design += ["--split", f"{protocol.split:.15g}"] if protocol.split else []
    design += [] if protocol.split else ["--folds", str(protocol.folds)]
    design += [] if protocol.shuffle else ["--no-shuffle"]
    design += ["-c", vars(options)["class"]] if vars(options)["class"] else []
    design += [f"--positive={options.positive}"] if options.positive else []
    schemes = (["-B", f"{label}={scheme}"] for label, scheme in experiment.schemes.items())
    start = ["wekalike", "experiment", *options.datasets]
    return [*map(shlex.join, (start, *schemes, design)), *analysis_lines(options)]


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs tracebacks when it loses its scheduler, of which one message says enough."""
    import logging

    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    parts = "Folds", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*parts, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
