"""Compare schemes on data sets, with significance tests."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from wekalike.cli.arguments import Parser
from wekalike.cli.comparing import add_flags, print_tables
from wekalike.monitor import Monitor, current_monitor

_EXAMPLES = """

  wekalike experiment iris diabetes -B ZeroR -B NaiveBayes -B "pruned=J48 -C 0.1"
  wekalike experiment data/ -B BayesNet -B EnsBNOpt --metric f1 --output results.arff
  wekalike experiment study.toml"""


def run(args: list[str]) -> int:
    from wekalike.runs.experiment import ExperimentRun

    parser = Parser("experiment", f"{__doc__}{_EXAMPLES}")
    parser.add_argument(
        "datasets", nargs="*", metavar="DATA", help="files, folders, bundled sets, or a study.toml"
    )
    add_flags(parser, ExperimentRun)
    options, unknown = parser.parse_known_intermixed_args(args)
    if unknown:
        quotes = '. A scheme and its options go in quotes, as in -B "J48 -C 0.1"'
        hint = "" if unknown[0].startswith("--") else quotes
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
    experiment = ExperimentRun(**vars(options))
    with _progress_bar() as monitor, _without_logs() if experiment.cluster else nullcontext():
        result = experiment.execute(monitor)
    return print_tables(result)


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
def _progress_bar() -> Iterator[Monitor | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    parts = "Folds", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*parts, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        outer = current_monitor() or Monitor()
        yield outer.child(lambda now: bar.update(task, completed=now.done, total=now.total))
