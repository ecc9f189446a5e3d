"""The result of a classifier's run as Weka's command line prints it."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from wekalike.errors import OptionError
from wekalike.evaluation.listings import PredictionOutput
from wekalike.evaluation.text import Layout, margins_text, report_text
from wekalike.javacompat import fixed

if TYPE_CHECKING:
    from wekalike.runs.classify_result import ClassifyResult, Outcome


def classifier_text(result: "ClassifyResult") -> Iterator[str]:
    run = result.run
    yield from result.preamble()
    if run.graph:
        if (graph := result.fitted.graph()) is None:
            raise OptionError(f"{result.scheme.short_name()} has no graph for -g to print.")
        yield f"{graph}\n"
    elif listing := run.listing():
        yield from _listing(result, listing)
    elif run.margins:
        yield f"{margins_text(result.evaluation)}\n"
    else:
        yield from _report(result)
    if run.tables:
        yield f"{result.fitted.tables_text()}\n"
    if run.metrics is not None:
        from wekalike.evaluation.measure_text import listed_measures, measures_text

        table = measures_text(result.evaluation, listed_measures(run.metrics or "all"))
        yield f"=== Measures ({result.mode}) ===\n\n{table}\n\n"


def _listing(result: "ClassifyResult", listing: PredictionOutput) -> Iterator[str]:
    is_shown = not (listing.suppress_output and listing.output_file)
    rows = result.listed(listing) if is_shown else iter(())
    where = "under" if result.mode == "cross-validation" else "on"
    yield f"\n\n=== Predictions {where} {result.mode} ===\n\n"
    while some := list(islice(rows, 1000)):
        yield "".join(some)
    yield "\n"


def _report(result: "ClassifyResult") -> Iterator[str]:
    run, layout = result.run, result.run.layout()
    if not run.no_model:
        model = result.fitted.describe()
        if run.typed_options:
            echoed = (f'"{word}" ' if " " in word else f"{word} " for word in run.typed_options)
            yield f"\nOptions: {''.join(echoed)}\n"
        yield f"\n=== Classifier model (full training set) ===\n\n{model}\n"
        yield f"\nTime taken to build model: {fixed(result.build_seconds, 2)} seconds\n"
    if result.costs is not None:
        yield f"\n=== Evaluation Cost Matrix ===\n\n{result.costs}"
    if result.train is not None and not run.no_training_figures:
        yield from _outcome(result.on_training, layout)
    if result.mode != "training data":
        yield from _outcome(result.main, layout)
    yield "\n"


def _outcome(outcome: "Outcome", layout: Layout) -> Iterator[str]:
    seconds, crossed = fixed(outcome.seconds, 2), outcome.mode == "cross-validation"
    for number, model in enumerate(outcome.models, 1):
        part, end = (f"fold {number}", "") if crossed else ("split", "\n")
        yield f"\n=== Classifier model (training {part}) ===\n\n{model}{end}"
    if crossed:
        is_nominal = outcome.evaluation.is_nominal
        title = "Stratified cross-validation" if is_nominal else "Cross-validation"
        yield f"\nTime taken to perform cross-validation: {seconds} seconds\n\n\n"
        yield f"=== {title} ===\n\n"
    else:
        yield f"\nTime taken to test model on {outcome.mode}: {seconds} seconds\n\n"
        yield f"=== Error on {outcome.mode} ===\n\n"
    yield report_text(outcome.evaluation, layout)
