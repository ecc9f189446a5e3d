"""What the page shows of a result, as plain values that outlive the worker that found them."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from wekalike import limits
from wekalike.associations.base import items_text
from wekalike.core import Fitted
from wekalike.core.atomic import replacing, write_text
from wekalike.core.diagram import Diagram, Edge, Node
from wekalike.core.modelfile import load, save
from wekalike.data import Attribute, Header, Instances
from wekalike.errors import WekalikeError, warn
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.listings import PredictionOutput
from wekalike.explorer import panes
from wekalike.explorer.workspace import Line, line_of
from wekalike.runs import (
    AdviseResult,
    AssociateResult,
    ClassifyResult,
    ClusterResult,
    Result,
    SelectResult,
)
from wekalike.runs.data_output import DataResult

Finding = dict[str, Any]
Notes = dict[str, Any]

_EVALUATION = ("actual", "distribution", "weights", "rows", "fold")
_RULE_MEASURES = ("count", "support", "confidence", "lift", "leverage", "conviction")
_MOST_RULES = 5000
GRID = 100, 70


def describe(result: Result | None, notes: Notes, lines: list[Line]) -> Finding:
    """`lines` are those that gave the result."""
    match result:
        case None:
            return _loaded(notes["load"])
        case DataResult():
            return {"class_index": result.data.header.class_index}
        case ClassifyResult():
            return _classified(result, notes, lines)
        case ClusterResult():
            return _clustered(result, notes)
        case AssociateResult():
            return _associated(result)
        case SelectResult():
            return _selected(result)
        case AdviseResult():
            return _advised(result)
    return {"text": result.text()}


def store(finding: Finding, path: Path) -> None:
    arrays = {name: value for name, value in finding.items() if isinstance(value, np.ndarray)}
    with replacing(path.with_suffix(".npz")) as stream:
        np.savez(stream, **arrays)  # type: ignore[arg-type]
    others = {name: value for name, value in finding.items() if name not in arrays}
    # A model's diagram may number its nodes with NumPy's integers.
    write_text(path, [json.dumps(others, default=np.generic.item)])


def fetch(path: Path) -> Finding:
    with np.load(path.with_suffix(".npz"), allow_pickle=False) as arrays:
        return dict(arrays) | dict(json.loads(path.read_bytes()))


def evaluation_of(finding: Finding) -> Evaluation:
    name, labels = finding["target"]
    target = Attribute.nominal(name, labels) if labels else Attribute(name)
    return Evaluation(Header("", (target,), 0), *(finding[each] for each in _EVALUATION))


def diagram_of(finding: Finding) -> Diagram:
    shape, nodes, edges, heights = finding["diagram"]
    return Diagram(
        shape, tuple(Node(*n) for n in nodes), tuple(Edge(*e) for e in edges), tuple(heights)
    )


def _drawn(diagram: Diagram | None) -> Finding:
    if diagram is not None and len(diagram.nodes) > limits.PICTURE_NODES.value:
        warn(f"The {diagram.shape} has {len(diagram.nodes):,} nodes, which is too many to draw.")
        return {}
    return {} if diagram is None else {"diagram": diagram}


def _kept(fitted: Any, notes: Notes) -> Finding:
    """A model that cannot be saved has still been tested."""
    if "model" not in notes:
        return {"model": notes.get("saved")}
    try:
        save(fitted, notes["model"])
    except WekalikeError as error:
        warn(str(error))
        return {}
    return {"model": notes["model"]}


def _loaded(file: str) -> Finding:
    fitted = load(file, Fitted)
    return {
        "text": panes.loaded_text(fitted, file),
        "headline": fitted.scheme.short_name(),
        "model": file,
        "making": [],
        **_drawn(fitted.diagram()),
    }


def _classified(result: ClassifyResult, notes: Notes, lines: list[Line]) -> Finding:
    run, evaluation = result.run, result.evaluation
    target, listing = evaluation.header.class_attribute, None
    found = {name: getattr(evaluation, name) for name in _EVALUATION}
    found |= _kept(result.fitted, notes) | _drawn(result.fitted.diagram())
    saving = [line_of(run.replace(save=notes["model"]))] if "model" in notes else []
    found["making"] = lines[:-1] + saving
    if notes.get("listing"):
        listed = run.replace(classifications=notes["listing"])
        listing, found["lines"] = listed.listing(), [*lines, line_of(listed)]
        assert isinstance(listing, PredictionOutput)
    if notes.get("boundary") and result.train is not None:
        found |= _boundary(result.fitted, result.train)
    headline = (
        f"{100 * evaluation.accuracy:.2f} %"
        if evaluation.is_nominal
        else f"RMSE {evaluation.root_mean_squared_error:.4g}"
    )
    return found | {
        "text": panes.classifier_text(result, listing),
        "headline": headline,
        "target": [target.name, target.labels],
        "file": run.test or run.train,
        "mode": panes.mode_text(result),
    }


def _boundary(fitted: Fitted, pair: Instances) -> Finding:
    """What the model predicts in the middle of each cell of a grid around the rows."""
    spans, steps = [], []
    for j, count in enumerate(GRID):
        known = pair.column(j)[np.isfinite(pair.column(j))]
        low, high = (known.min(), known.max()) if len(known) else (0, 1)
        margin = (high - low) / 20 or 1
        spans.append([low - margin, high + margin])
        steps.append(np.linspace(low - margin, high + margin, 2 * count + 1)[1::2])
    x, y = (each.ravel() for each in np.meshgrid(*steps, indexing="ij"))
    grid = Instances(pair.header, np.column_stack([x, y, np.full(len(x), np.nan)]))
    return {"spans": spans, "grid": fitted.distribution(grid)}


def _clustered(result: ClusterResult, notes: Notes) -> Finding:
    return {
        "text": panes.clusterer_text(result, notes),
        "headline": f"{result.fitted.num_clusters} clusters",
        "clusters": result.fitted.assign(result.data),
        "count": result.fitted.num_clusters,
        "file": notes["file"],
        **_kept(result.fitted, notes),
        **_drawn(result.fitted.diagram()),
    }


def _associated(result: AssociateResult) -> Finding:
    rules = result.fitted.rules
    rows = [
        [items_text(rule.premise, ", "), items_text(rule.consequence, ", ")]
        + [round(float(getattr(rule, name)), 4) for name in _RULE_MEASURES]
        for rule in rules[:_MOST_RULES]
    ]
    if len(rules) > _MOST_RULES:
        warn(f"The table and the picture show the best {_MOST_RULES:,} rules.")
    return {
        "text": panes.associator_text(result),
        "headline": f"{len(rules)} rules",
        "head": ["Premise", "Consequence", *(name.capitalize() for name in _RULE_MEASURES)],
        "table": rows,
    }


def _selected(result: SelectResult) -> Finding:
    selection, folds = result.selection, result.folds
    figures: dict[str, Any] = selection.ranking or dict.fromkeys(selection.names, 1)
    measure = "Merit" if selection.ranking else "Selected"
    if folds is not None and selection.ranking:
        means = folds.merits_and_ranks()[0].mean(axis=0)
        figures = {folds.header.names[j]: means[j] for j in folds.header.inputs}
        measure = "Average merit"
    elif folds is not None:
        figures, measure = folds.counts, "Folds that select it"
    rows = sorted(([name, float(value)] for name, value in figures.items()), key=lambda r: -r[1])  # type: ignore[operator]
    return {
        "text": panes.selection_text(result),
        "headline": f"{len(selection.names)} attributes",
        "head": ["Attribute", measure],
        "table": rows,
    }


def _advised(result: AdviseResult) -> Finding:
    table = result.table
    rows = [
        [table.schemes[s], table.mean[0, s], table.deviation[0, s], table.verdict(0, s)]
        for s in result.order
    ]
    return {
        "text": result.text(),
        "headline": f"{table.mean[0, result.order[0]]:.3f}",
        "head": ["Recipe", table.metric, "Deviation", "Against doing nothing"],
        "table": rows,
        "model": result.run.save,
        "winner": str(result.winner),
    }
