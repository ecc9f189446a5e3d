"""Weka's command line for a classifier, and its report."""

import sys

from wekalike.cli.classifier_extras import check_extras, metrics_text, write_extras
from wekalike.cli.classifier_options import General
from wekalike.cli.classifier_run import Outcome, Run
from wekalike.cli.general import using_model
from wekalike.core import Classifier
from wekalike.core.atomic import write_text
from wekalike.core.words import Words
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.leaks import warn_if_oversampled
from wekalike.evaluation.listings import PredictionOutput
from wekalike.evaluation.text import Layout, margins_text, report_text
from wekalike.io.files import write
from wekalike.javacompat import fixed

GENERAL = General


def run(scheme_class: type[Classifier], args: list[str]) -> int:
    words = Words(args)
    general = General.from_words(words)
    with using_model(general.load):
        return _run(scheme_class, args, words, general)


def _run(scheme_class: type[Classifier], args: list[str], words: Words, general: General) -> int:
    work = _run_class(scheme_class)(scheme_class, words.rest(), general)
    _check_inputs(work)
    check_extras(work)
    if general.save:
        from wekalike.core.modelfile import save

        save(work.fitted, general.save)
    # Files come first, so that `| head` cannot cut them off.
    write_extras(work, args)
    if general.threshold_file:
        curve = work.main.evaluation.curve(general.threshold_label or 0)
        write(curve.to_instances(), general.threshold_file)
    work.print_preamble()
    if general.graph:
        _print_graph(work)
    elif listing := general.listing():
        _print_listing(work.main, listing)
    elif general.margins:
        print(margins_text(work.main.evaluation))
    else:
        _print_report(work, words.rest())
    if general.tables:
        print(work.fitted.tables_text())
    if general.metrics is not None:
        print(metrics_text(work))
    return 0


def _run_class(scheme_class: type[Classifier]) -> type[Run]:
    if scheme_class.name != "weka.classifiers.misc.InputMappedClassifier":
        return Run
    from wekalike.cli.classifier_mapping import MappedRun

    return MappedRun


def _check_inputs(work: Run) -> None:
    """Read and check every input before anything is printed or a long run starts."""
    general, target = work.general, work.header.class_attribute
    _ = work.test, work.costs, general.layout()
    if listing := general.listing():
        listing.shown_columns(work.header)
    if work.train is not None and not general.load:
        work.scheme.admit(work.train)
        if work.mode in ("cross-validation", "test split") and not general.graph:
            warn_if_oversampled(work.header, work.scheme)
        if (
            work.mode == "cross-validation"
            and not general.graph
            and general.fold_count > len(work.train)
        ):
            raise DataError(
                f"Cannot make {general.fold_count} folds from {len(work.train)} rows. "
                "Ask for fewer with -x, or add -no-cv."
            )
    if (general.margins or general.threshold_file) and not target.is_nominal:
        raise DataError(f"-r and -threshold-file need a nominal class, and '{target.name}' is not.")
    if general.threshold_label not in (None, *target.labels):
        raise OptionError(f"-threshold-label must be one of {', '.join(target.labels)}.")


def _print_graph(work: Run) -> None:
    graph = work.fitted.graph()
    if graph is None:
        raise OptionError(f"{work.scheme.short_name()} has no graph for -g to print.")
    print(graph)


def _print_listing(outcome: Outcome, listing: PredictionOutput) -> None:
    pieces = list(listing.listing(outcome.evaluation, outcome.data))
    if listing.output_file:
        write_text(listing.output_file, [*pieces, "\n"])
    where = "under" if outcome.mode == "cross-validation" else "on"
    print(f"\n\n=== Predictions {where} {outcome.mode} ===\n")
    if not (listing.suppress_output and listing.output_file):
        sys.stdout.writelines(pieces)
    print()


def _print_report(work: Run, scheme_args: list[str]) -> None:
    general, layout = work.general, work.general.layout()
    model = None if general.no_model else work.fitted.describe()
    if scheme_args and model is not None:
        echoed = (f'"{word}" ' if " " in word else f"{word} " for word in scheme_args)
        print("\nOptions: " + "".join(echoed))
    if model is not None:
        print(f"\n=== Classifier model (full training set) ===\n\n{model}")
        print(f"\nTime taken to build model: {fixed(work.build_seconds, 2)} seconds")
    if work.costs is not None:
        print(f"\n=== Evaluation Cost Matrix ===\n\n{work.costs}", end="")
    if work.train is not None and not general.no_training_figures:
        _print_outcome(work.on_training, layout)
    if work.mode != "training data":
        sys.stdout.flush()
        _print_outcome(work.main, layout)
    print()


def _print_outcome(outcome: Outcome, layout: Layout) -> None:
    seconds, crossed = fixed(outcome.seconds, 2), outcome.mode == "cross-validation"
    for number, model in enumerate(outcome.models, 1):
        part = f"fold {number}" if crossed else "split"
        print(
            f"\n=== Classifier model (training {part}) ===\n\n{model}", end="" if crossed else "\n"
        )
    if crossed:
        title = (
            "Stratified cross-validation" if outcome.evaluation.is_nominal else "Cross-validation"
        )
        print(f"\nTime taken to perform cross-validation: {seconds} seconds\n\n\n=== {title} ===\n")
    else:
        print(f"\nTime taken to test model on {outcome.mode}: {seconds} seconds\n")
        print(f"=== Error on {outcome.mode} ===\n")
    print(report_text(outcome.evaluation, layout), end="")
