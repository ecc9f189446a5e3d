"""The linear regressions, Logistic and MultilayerPerceptron."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.functions.inputs import InputCoding
from wekalike.classifiers.functions.linear_regression import (
    LinearRegression,
    LinearRegressionModel,
    RegressionStatistics,
)
from wekalike.classifiers.functions.logistic import Logistic, LogisticModel
from wekalike.classifiers.functions.perceptron import MultilayerPerceptron, PerceptronModel
from wekalike.classifiers.functions.simple_linear_regression import (
    SimpleLinearModel,
    SimpleLinearRegression,
)
from wekalike.core import Model
from wekalike.data import Floats, Header
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, class_shares, column_of, read_filters, stand_in

_PACKAGE = "weka.classifiers.functions"
_END, _UNIT = f"{_PACKAGE}.MultilayerPerceptron$NeuralEnd", f"{_PACKAGE}.neural.NeuralNode"


def read_coding(saved: JavaObject, header: Header, *fields: str) -> InputCoding:
    return InputCoding(*read_filters(saved, header, *fields))


def _regression(
    saved: JavaObject, scheme: LinearRegression, header: Header
) -> LinearRegressionModel:
    coding = read_coding(saved, header, "m_TransformFilter", "m_MissingFilter")
    chosen = saved.ints("m_SelectedAttributes", len(coding.header.attributes))
    columns = np.flatnonzero(np.delete(chosen, coding.header.class_column))
    *slopes, intercept = saved.floats("m_Coefficients", len(columns) + 1).tolist()
    statistics = None
    if scheme.output_additional_stats:
        errors = saved.floats("m_StdErrorOfCoef", len(columns) + 1)
        figures = map(saved.number, ("m_RSquared", "m_RSquaredAdj", "m_FStat"))
        statistics = RegressionStatistics(errors, saved.whole("m_df"), *figures)
    shown = scheme.num_decimal_places, scheme.minimal, statistics
    return LinearRegressionModel(coding, columns, np.array(slopes), intercept, *shown)


def _simple_regression(
    saved: JavaObject, scheme: SimpleLinearRegression, header: Header
) -> SimpleLinearModel:
    column = column_of(saved, "m_attribute", header) if saved.has("m_attribute") else None
    if column == header.class_index or not header.class_attribute.is_numeric:
        saved.refuse("that predicts another attribute")
    line = saved.numbers("m_slope", "m_intercept", "m_classMeanForMissing").tolist()
    if column is None or not scheme.output_additional_stats:
        return SimpleLinearModel(column, *line)
    errors = saved.numbers("m_seSlope", "m_seIntercept")
    figures = map(saved.number, ("m_rsquared", "m_rsquaredAdj", "m_fstat"))
    statistics = RegressionStatistics(errors, saved.whole("m_df"), *figures)
    return replace(SimpleLinearModel(column, *line), statistics=statistics)


def _logistic(saved: JavaObject, scheme: Logistic, header: Header) -> LogisticModel:
    filters = "m_ReplaceMissingValues", "m_AttFilter", "m_NominalToBinary"
    coding = read_coding(saved, header, *filters)
    table = saved.floats("m_Par", len(coding.header.attributes), header.num_classes - 1)
    return LogisticModel(coding, table[1:], table[0], scheme.ridge, scheme.num_decimal_places)


def _sources(unit: JavaObject) -> list[JavaObject]:
    listed = unit.items("m_inputList")
    count = unit.whole("m_numInputs", len(listed) + 1)
    return [unit.member(each, "m_inputList", _UNIT, _END) for each in listed[:count]]


def _layers(saved: JavaObject, header: Header) -> list[Floats]:
    """The weights of each layer, from the first. Weka's editor can make other shapes of network."""
    inputs = saved.children("m_inputs", _END, size=len(header.inputs))
    outputs = saved.children("m_outputs", _END, size=header.num_classes)
    saved.require(tuple(end.whole("m_link") for end in inputs) == header.inputs, "m_inputs")
    layer = [unit for end in outputs for unit in _sources(end)]
    saved.require(len(layer) == len(outputs), "m_outputs")
    layers: list[Floats] = []
    kind = "SigmoidUnit" if header.class_attribute.is_nominal else "LinearUnit"
    while layer != inputs:
        before = _sources(layer[0])
        if not before or any(unit.name != _UNIT or _sources(unit) != before for unit in layer):
            saved.refuse("whose units are not in fully joined layers")
        for unit in layer:
            unit.claimed().child("m_methods", f"{_PACKAGE}.neural.{kind}")
        layers.append(np.column_stack([u.floats("m_weights")[: len(before) + 1] for u in layer]))
        layer, kind = before, "SigmoidUnit"
    return layers[::-1]


def _perceptron(saved: JavaObject, scheme: MultilayerPerceptron, header: Header) -> Model:
    if saved.flag("m_useDefaultModel"):
        return stand_in(saved.child("m_ZeroR"), scheme, header)
    filters = ["m_nominalToBinaryFilter"] if scheme.nominal_to_binary_filter else []
    coding = read_coding(saved, header, *filters)
    inputs, target = list(coding.header.inputs), coding.header.class_column
    mids = saved.floats("m_attributeBases", len(inputs) + 1)
    halves = saved.floats("m_attributeRanges", len(inputs) + 1)
    scale = (float(mids[target]), float(halves[target]))
    if not scheme.normalize_attributes:
        mids, halves = np.zeros(len(mids)), np.ones(len(mids))
    layers = _layers(saved, coding.header)
    return PerceptronModel(
        coding,
        mids[inputs],
        np.where(halves != 0, halves, 1)[inputs],
        np.array([len(inputs), *(layer.shape[1] for layer in layers)]),
        np.concatenate([layer.ravel() for layer in layers]),
        *(scale if scheme.normalize_numeric_class else (0.0, 1.0)),
        class_shares(saved.child("m_ZeroR"), header),
    )


READERS = [
    JavaReader(f"{_PACKAGE}.SimpleLinearRegression", _simple_regression),
    JavaReader(
        f"{_PACKAGE}.LinearRegression",
        _regression,
        headers=("m_TransformFilter.m_InputFormat", "m_TransformedData"),
    ),
    JavaReader(
        f"{_PACKAGE}.Logistic",
        _logistic,
        headers=("m_ReplaceMissingValues.m_InputFormat",),
        from_3_6=True,
    ),
    JavaReader(
        f"{_PACKAGE}.MultilayerPerceptron",
        _perceptron,
        headers=("m_nominalToBinaryFilter.m_InputFormat", "m_instances"),
        from_3_6=True,
    ),
]
