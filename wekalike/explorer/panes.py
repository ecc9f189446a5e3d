"""A result's text in the frame that Weka's Explorer gives it, which is not the command line's."""

from collections.abc import Iterator, Sequence
from typing import Any

from wekalike.core import Fitted
from wekalike.data import Header
from wekalike.evaluation.listings import PredictionOutput
from wekalike.evaluation.text import class_details_text, confusion_text, summary_text
from wekalike.javacompat import fixed, java_double
from wekalike.runs import AssociateResult, ClassifyResult, ClusterResult, SelectResult

_MOST_NAMES = 100
_TESTS = {"training data": "training set", "test data": "test set", "test split": "test split"}


def _facts(title: str, facts: dict[str, object]) -> str:
    lines = (f"{f'{name}:':13} {value}\n" for name, value in facts.items())
    return f"=== {title} ===\n\n{''.join(lines)}\n"


def _names(names: Sequence[str]) -> str:
    listed = names if len(names) < _MOST_NAMES else ["[list of attributes omitted]"]
    return "".join(f"\n{'':14}{name}" for name in listed)


def _data_facts(header: Header, rows: int | None) -> dict[str, object]:
    return {
        "Relation": header.relation,
        **({} if rows is None else {"Instances": rows}),
        "Attributes": f"{len(header.names)}{_names(header.names)}",
    }


def mode_text(result: ClassifyResult) -> str:
    run = result.run
    return {
        "training data": "evaluate on training data",
        "test data": f"user supplied test set: {len(result.main.data)} instances",
        "test split": f"split {java_double(run.split or 0.0)}% train, remainder test",
        "cross-validation": f"{run.fold_count}-fold cross-validation",
    }[result.mode]


def classifier_text(result: ClassifyResult, listing: PredictionOutput | None) -> str:
    return "".join(_classifier_pieces(result, listing))


def _classifier_pieces(result: ClassifyResult, listing: PredictionOutput | None) -> Iterator[str]:
    run, outcome = result.run, result.main
    rows = None if result.train is None else len(result.train)
    facts = {"Scheme": result.scheme, **_data_facts(result.header, rows)}
    yield _facts("Run information", facts | {"Test mode": mode_text(result)})
    if result.costs is not None:
        yield f"Evaluation cost matrix:\n{result.costs}\n"
    if not run.no_model:
        yield f"=== Classifier model (full training set) ===\n\n{result.fitted.describe()}\n"
    if run.load is None:
        yield f"\nTime taken to build model: {fixed(result.build_seconds, 2)} seconds\n\n"
    for number, model in enumerate(outcome.models, 1):
        part = "training split" if run.split else f"fold {number}"
        yield f"=== Classifier model for {part} ===\n\n{model}\n"
    if listing is not None:
        yield f"=== Predictions on {_TESTS.get(outcome.mode, 'test data')} ===\n\n"
        yield from (*listing.listing(outcome.evaluation, outcome.data), "\n")
    yield from _evaluation_pieces(result)


def _evaluation_pieces(result: ClassifyResult) -> Iterator[str]:
    outcome, evaluation, layout = result.main, result.evaluation, result.run.layout()
    if test := _TESTS.get(outcome.mode):
        title = "Evaluation" if result.run.load is None else "Re-evaluation"
        yield f"=== {title} on {test} ===\n\n"
        tested = "supplied test set" if outcome.mode == "test data" else outcome.mode
        yield f"Time taken to test model on {tested}: {fixed(outcome.seconds, 2)} seconds\n\n"
    else:
        yield f"=== {'Stratified cross' if evaluation.is_nominal else 'Cross'}-validation ===\n"
    yield f"=== Summary ===\n\n{summary_text(evaluation, layout)}\n"
    if evaluation.is_nominal:
        yield f"{class_details_text(evaluation, layout)}\n" if layout.per_class else ""
        yield confusion_text(evaluation)


def loaded_text(fitted: Fitted, file: str) -> str:
    facts = {"Filename": file, "Scheme": fitted.scheme, **_data_facts(fitted.header, None)}
    return f"{_facts('Model information', facts)}=== Classifier model ===\n\n{fitted.describe()}"


def clusterer_text(result: ClusterResult, notes: dict[str, Any]) -> str:
    fitted, percent = result.fitted, notes["percent"]
    header, ignored = fitted.input_header, notes["ignored"]
    mode, test = "evaluate on training data", "Model and evaluation on training set"
    if fitted.header.class_index is not None:
        mode = "Classes to clusters evaluation on training data"
        ignored = [*ignored, fitted.header.class_attribute.name]
    elif percent is not None:
        mode, test = f"split {percent:g}% train, remainder test", "Evaluation on test split"
    elif result.test is not None:
        mode, test = (
            f"user supplied test set: {len(result.test)} instances",
            "Evaluation on test set",
        )
    rows = len(result.train or ()) + (0 if percent is None else len(result.data))
    facts = {"Scheme": fitted.scheme, "Relation": notes["relation"], "Instances": rows}
    facts["Attributes"] = f"{len(header.names) + len(ignored)}{_names(header.names)}"
    facts |= {"Ignored": _names(ignored)} if ignored else {}
    learnt_from = "full training set" if percent is None else "training split"
    return (
        f"{_facts('Run information', facts | {'Test mode': mode})}"
        f"\n=== Clustering model ({learnt_from}) ===\n\n{fitted.describe()}\n"
        f"=== {test} ===\n\nClustered Instances\n\n{fitted.evaluate(result.data)}"
    )


def associator_text(result: AssociateResult) -> str:
    facts = {"Scheme": result.fitted.scheme, **_data_facts(result.data.header, len(result.data))}
    title = "=== Associator model (full training set) ==="
    return f"{_facts('Run information', facts)}{title}\n\n{result.fitted.describe()}"


def selection_text(result: SelectResult) -> str:
    selection, folds = result.selection, result.folds
    facts: dict[str, object] = {"Evaluator": selection.evaluator, "Search": selection.search}
    facts |= _data_facts(result.data.header, len(result.data))
    facts["Evaluation mode"] = (
        "evaluate on all training data"
        if folds is None
        else f"{len(folds.selections)}-fold cross-validation"
    )
    return f"{_facts('Run information', facts)}{selection if folds is None else folds}"
