"""Filters that have had their first batch. New attributes are taken from the saved output."""

from dataclasses import replace

import numpy as np

from wekalike.core import Filter, PassThrough, Transform
from wekalike.data import Attribute, Floats, Header, Ints, select_range
from wekalike.filters.attribute.base import ClassSparingFilter
from wekalike.filters.attribute.binning import Bins, Discretizer
from wekalike.filters.attribute.convert import ToLabels
from wekalike.filters.attribute.nominal_to_binary import Binarize, Binarizer, BinaryCoding
from wekalike.filters.attribute.remove import KeepColumns
from wekalike.filters.attribute.replace_missing import Fill, ReplaceMissingValues
from wekalike.filters.attribute.scaling import Normalize, Rescale
from wekalike.filters.multi import FilterChain, MultiFilter
from wekalike.filters.text.word_vector import StringToWordVector, WordVectors
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, read_filter
from wekalike.java_models.rows import are_codes, header_in, no_rows
from wekalike.javacompat import log

_UNSUPERVISED, _SUPERVISED = "weka.filters.unsupervised", "weka.filters.supervised"


def _output(saved: JavaObject) -> tuple[Attribute, ...]:
    return header_in(saved, "m_OutputFormat").attributes


def _passing(saved: JavaObject, scheme: Filter, header: Header) -> PassThrough:
    saved.require(saved.flag("m_FirstBatchDone"), "m_FirstBatchDone")
    return PassThrough()


def _from_header(saved: JavaObject, scheme: Filter, header: Header) -> Transform:
    """For a filter that learns nothing from the rows."""
    return scheme.build(no_rows(header))[0]


def _kept_columns(saved: JavaObject, scheme: Filter, header: Header) -> KeepColumns:
    places = {name: j for j, name in enumerate(header.names)}
    saved.require(all(kept.name in places for kept in _output(saved)), "m_OutputFormat")
    return KeepColumns(np.array([places[kept.name] for kept in _output(saved)], dtype=np.intp))


def _fill(saved: JavaObject, scheme: ReplaceMissingValues, header: Header) -> Fill:
    learnt = saved.floats("m_ModesAndMeans", len(header.attributes))
    fills = np.full(len(learnt), np.nan)
    for j in scheme.open_columns(header):
        attribute = header.attributes[j]
        if attribute.is_nominal and attribute.labels:
            saved.require(are_codes(learnt[j : j + 1], len(attribute.labels)), "m_ModesAndMeans")
        if attribute.is_numeric or attribute.labels:
            fills[j] = learnt[j]
    return Fill(fills)


def _numeric(scheme: ClassSparingFilter, header: Header) -> Ints:
    columns = [j for j in scheme.open_columns(header) if header.attributes[j].is_numeric]
    return np.array(columns, dtype=np.intp)


def _normalize(saved: JavaObject, scheme: Normalize, header: Header) -> Rescale:
    low, high = (saved.floats(field, len(header.names)) for field in ("m_MinArray", "m_MaxArray"))
    low, span = np.where(np.isnan(low), 0, [low, high - low])
    return Rescale(_numeric(scheme, header), low, span, scheme.scale, scheme.translation)


def _standardize(saved: JavaObject, scheme: ClassSparingFilter, header: Header) -> Rescale:
    means, deviations = (
        saved.floats(field, len(header.names)) for field in ("m_Means", "m_StdDevs")
    )
    return Rescale(_numeric(scheme, header), means, np.where(deviations > 0, deviations, 1))


def _center(saved: JavaObject, scheme: ClassSparingFilter, header: Header) -> Rescale:
    means = saved.floats("m_Means", len(header.names))
    return Rescale(_numeric(scheme, header), means, np.ones(len(means)))


def _bins(saved: JavaObject, scheme: Discretizer, header: Header) -> Bins:
    listed = select_range(scheme.attribute_indices, header.names, invert=scheme.invert_selection)
    chosen, output = set(listed).intersection(scheme.open_columns(header)), _output(saved)
    cuts: dict[int, Floats] = {}
    outputs, place = [], 0
    for j, points in enumerate(saved.items("m_CutPoints", len(header.attributes))):
        width = 1
        if j in chosen and header.attributes[j].is_numeric:
            cuts[j] = np.empty(0) if points is None else saved.array(points, "m_CutPoints")
            width = max(len(cuts[j]), 1) if scheme.make_binary else 1
            outputs.append(output[place : place + width])
            labels = [len(attribute.labels) for attribute in outputs[-1]]
            saved.require(labels == [len(cuts[j]) // width + 1] * width, "m_CutPoints")
        place += width
    return Bins(tuple(cuts), tuple(cuts.values()), tuple(outputs))


def _ranked_codings(saved: JavaObject, header: Header) -> list[BinaryCoding]:
    """With a numeric class, the supervised filter ranks the labels by their mean class."""
    codings = []
    for j, listed in enumerate(saved.items("m_Indices", len(header.attributes))):
        if header.attributes[j].is_nominal:
            count = len(header.attributes[j].labels)
            order = saved.array(listed, "m_Indices", count)
            saved.require(np.array_equal(np.sort(order), np.arange(count)), "m_Indices")
            codings.append(BinaryCoding(j, (), order.argsort(), np.arange(1, count), True))
    return codings


def _binarize(saved: JavaObject, scheme: Binarizer, header: Header) -> Binarize:
    if not saved.flag("m_needToTransform"):
        return Binarize(())
    if "m_Indices" in saved.fields and not header.class_attribute.is_nominal:
        codings = _ranked_codings(saved, header)
    else:
        codings = list(scheme.build(no_rows(header))[0].codings)
    output, named, shift = _output(saved), [], 0
    for coding in codings:
        first, count = coding.column + shift, len(coding.levels)
        named.append(replace(coding, attributes=output[first : first + count]))
        shift += count - 1
    return Binarize(tuple(named))


def _to_labels(saved: JavaObject, scheme: Filter, header: Header) -> ToLabels:
    pairs = enumerate(zip(header.attributes, _output(saved), strict=True))
    changed = {j: new for j, (old, new) in pairs if new.is_nominal and not old.is_nominal}
    return ToLabels(tuple(changed), tuple(changed.values()))


def _chain(saved: JavaObject, scheme: MultiFilter, header: Header) -> FilterChain:
    steps = []
    for member in saved.children("m_Filters"):
        step, header = read_filter(member, header)
        steps.append(step)
    return FilterChain(tuple(steps))


def _word_vectors(saved: JavaObject, scheme: StringToWordVector, header: Header) -> Transform:
    builder = saved.child("m_dictionaryBuilder", "weka.core.DictionaryBuilder")
    if not builder.flag("m_inputContainsStringAttributes"):
        return PassThrough()
    # Each word has its number, and that of the documents that hold it.
    entries = {
        word: builder.array(numbers, "m_consolidatedDict", 2).tolist()
        for word, numbers in builder.pairs("m_consolidatedDict")
    }
    words = sorted(entries, key=entries.__getitem__)
    rarities = np.ones(len(words))
    if scheme.idf_transform:
        rarities = log(builder.whole("m_count") / np.array([entries[word][1] for word in words]))
    length = builder.number("m_avgDocLength") if builder.flag("m_normalize") else None
    columns = tuple(scheme.chosen(header, "string"))
    return WordVectors(scheme, columns, tuple(words), rarities, length)


_ATTRIBUTE_FILTERS = {
    "Remove RemoveUseless RemoveType RemoveByName": _kept_columns,
    "Reorder NominalToString NumericToBinary": _from_header,
    "ReplaceMissingValues": _fill,
    "Normalize": _normalize,
    "Standardize": _standardize,
    "Center": _center,
    "Discretize PKIDiscretize": _bins,
    "NominalToBinary": _binarize,
    "NumericToNominal StringToNominal": _to_labels,
    "StringToWordVector": _word_vectors,
}
_SAMPLERS = (
    "weka.filters.AllFilter",
    *(f"{_SUPERVISED}.instance.{name}" for name in ("Resample", "SpreadSubsample", "SMOTE")),
    f"{_SUPERVISED}.instance.ClassBalancer",
    *(f"{_UNSUPERVISED}.instance.{name}" for name in ("Resample", "Randomize", "RemovePercentage")),
)
READERS = [
    *(
        JavaReader(f"{_UNSUPERVISED}.attribute.{name}", learnt)  # type: ignore[arg-type]
        for names, learnt in _ATTRIBUTE_FILTERS.items()
        for name in names.split()
    ),
    *(JavaReader(name, _passing) for name in _SAMPLERS),
    JavaReader(f"{_SUPERVISED}.attribute.Discretize", _bins),
    JavaReader(f"{_SUPERVISED}.attribute.NominalToBinary", _binarize),
    JavaReader("weka.filters.MultiFilter", _chain),
]
