"""DecisionTable."""

import numpy as np

from wekalike.attribute_selection.searches import BestFirst, GreedyStepwise
from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.rules.decision_table import DecisionTable, DecisionTableModel
from wekalike.data import Floats, Header, Instances
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, read_classifier, read_filter
from wekalike.java_models.rows import has_known_codes, no_rows

_TABLE = "weka.classifiers.rules.DecisionTable"


def _search_lines(saved: JavaObject, scheme: DecisionTable, header: Header) -> str:
    search, done = scheme.search, saved.child("m_search")
    if isinstance(search, BestFirst):
        return search.summary(header, done.number("m_bestMerit"), done.whole("m_totalEvals"))
    if isinstance(search, GreedyStepwise):
        return search.summary(header, done.number("m_bestMerit"))
    return f"\t{search.short_name()}\n"


def _entries(saved: JavaObject, header: Header) -> tuple[Instances, Floats]:
    """The combinations of labels, and for each its class weights, or its sum and its weight."""
    width, keys, counts = len(header.attributes), [], []
    size = header.num_classes if header.class_attribute.is_nominal else 2
    for item, value in saved.pairs("m_entries"):
        key = saved.member(item, "m_entries", f"{_TABLE}HashKey").claimed()
        keys.append(np.where(key.ints("missing", width), np.nan, key.floats("attributes", width)))
        counts.append(saved.array(value, "m_entries", size))
    cells = Instances(header, np.reshape(keys, (-1, width)))
    saved.require(has_known_codes(cells), "m_entries")
    return cells, np.reshape(counts, (-1, size))


def _slots_after_loading(cells: int, trained: int) -> int:
    """Java makes a hash table smaller as it reads it, which changes the order of the listing."""
    slots = int((cells + cells // 20) / 0.75) + 3
    return min(slots - (slots % 2 == 0), max(int(1.5 * trained), int(cells / 0.75) + 1))


def _table(saved: JavaObject, scheme: DecisionTable, header: Header) -> DecisionTableModel:
    bins, binned = read_filter(saved.child("m_disTransform"), header)
    columns = tuple(saved.ints("m_decisionFeatures", below=len(binned.attributes)).tolist())
    saved.require(columns[-1] == header.class_index, "m_decisionFeatures")
    chosen = no_rows(binned).select(columns).header
    cells, counts = _entries(saved, chosen)
    if header.class_attribute.is_nominal:
        outputs, fallback = normalised(counts), saved.floats("m_classPriors", header.num_classes)
    else:
        outputs, fallback = counts[:, :1] / counts[:, 1:], saved.numbers("m_majority")
    nearest = read_classifier(saved.child("m_ibk"), chosen).model if scheme.use_ibk else None
    trained = saved.whole("m_numInstances")
    return DecisionTableModel(
        *(bins.transform, columns, cells, outputs, fallback, nearest, trained),
        _search_lines(saved, scheme, header),
        scheme.cross_val,
        scheme.display_rules,
        _slots_after_loading(len(cells), trained),
    )


READERS = [JavaReader(_TABLE, _table, headers=("m_disTransform.m_InputFormat",))]
