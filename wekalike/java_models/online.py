"""SGD, SGDText and VotedPerceptron."""

import numpy as np

from wekalike.classifiers.functions.kernels import PolyKernel
from wekalike.classifiers.functions.sgd import SGD, DescentLine, SGDModel
from wekalike.classifiers.functions.sgd_text import SGDText, SGDTextModel
from wekalike.classifiers.functions.voted_perceptron import VotedPerceptron, VotedPerceptronModel
from wekalike.data import Floats, Header
from wekalike.java_models.linear import read_coding
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, read_classifier, require_fit
from wekalike.java_models.rows import header_in, read_instances
from wekalike.java_models.stopwords import require_same_files, without_stopwords

_PACKAGE = "weka.classifiers.functions"
_SGD_FILTERS = "m_replaceMissing", "m_nominalToBinary", "m_normalize"


def _line(saved: JavaObject, loss: str, weights: Floats, bias: float) -> DescentLine:
    """Weka counts its steps from 1."""
    steps, batch = int(saved.number("m_t")) - 1, int(saved.number("m_numInstances"))
    saved.require(steps >= 0 and batch >= 0, "m_t")
    return DescentLine(loss, weights, bias, steps, batch)


def _sgd(saved: JavaObject, scheme: SGD, header: Header) -> SGDModel:
    coding = read_coding(saved, header, *_SGD_FILTERS)
    weights = saved.floats("m_weights", len(coding.header.attributes) + 1)
    slopes = weights[list(coding.header.inputs)]
    line = _line(saved, scheme.loss_function, slopes, float(weights[-1]))
    return SGDModel(coding, line, saved.has("m_normalize"))


def _calibration(saved: JavaObject) -> DescentLine:
    model = read_classifier(
        saved.child("m_svmProbs"), header_in(saved, "m_fitLogisticStructure")
    ).model
    saved.require(isinstance(model, SGDModel) and not model.normalized, "m_svmProbs")
    assert isinstance(model, SGDModel)
    return model.line


def _sgd_text(saved: JavaObject, scheme: SGDText, header: Header) -> SGDTextModel:
    words, table = [], []
    for word, item in saved.pairs("m_dictionary"):
        saved.require(type(word) is str, "m_dictionary")
        entry = saved.member(item, "m_dictionary", f"{saved.name}$Count")
        words.append(word)
        table.append(entry.numbers("m_count", "m_weight"))
    counts, weights = np.reshape(table, (-1, 2)).T.copy()
    line = _line(saved, scheme.loss_function, weights, saved.number("m_bias"))
    calibrated = scheme.loss_function == "hinge" and saved.flag("m_fitLogistic")
    calibration = _calibration(saved) if calibrated else None
    if not scheme.normalize_doc_length:
        scheme = without_stopwords(scheme)
    elif saved.has("m_StopwordsHandler"):
        # A document's length counts the words outside the dictionary too.
        require_same_files(saved.child("m_StopwordsHandler"))
    return SGDTextModel(scheme, tuple(words), counts, line, calibration)


def _voted(saved: JavaObject, scheme: VotedPerceptron, header: Header) -> VotedPerceptronModel:
    coding = read_coding(saved, header, "m_ReplaceMissingValues", "m_NominalToBinary")
    train, rows = read_instances(saved.child("m_Train")), saved.ints("m_Additions")
    require_fit(saved, train.header, coding.header)
    count = saved.whole("m_K", len(rows))
    saved.require(((rows[:count] >= 0) & (rows[:count] < len(train))).all(), "m_Additions")
    mistakes = train.without_class().sparse_cells().take(rows[:count])
    signs = 2.0 * saved.ints("m_IsAddition", len(rows))[:count] - 1
    votes = saved.ints("m_Weights", len(rows))[: count + 1]
    kernel = PolyKernel(exponent=scheme.exponent, use_lower_order=True)
    return VotedPerceptronModel(coding, kernel, mistakes, signs, votes)


READERS = [
    JavaReader(
        f"{_PACKAGE}.SGD",
        _sgd,
        headers=(*(f"{field}.m_InputFormat" for field in _SGD_FILTERS), "m_data"),
    ),
    JavaReader(f"{_PACKAGE}.SGDText", _sgd_text, headers=("m_data",)),
    JavaReader(
        f"{_PACKAGE}.VotedPerceptron", _voted, headers=("m_ReplaceMissingValues.m_InputFormat",)
    ),
]
