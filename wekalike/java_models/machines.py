"""Support vector machines and Gaussian processes."""

import itertools

import numpy as np

from wekalike.classifiers.functions.gaussian_processes import (
    GaussianProcesses,
    GaussianProcessModel,
)
from wekalike.classifiers.functions.kernels import Kernel, PolyKernel
from wekalike.classifiers.functions.smo import SMO
from wekalike.classifiers.functions.smo_model import PairMachine, SMOModel
from wekalike.classifiers.functions.smo_reg import SMOreg, SMOregModel
from wekalike.core import Fitted
from wekalike.data import Floats, Header, Ints, SparseCells
from wekalike.java_models.linear import read_coding
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, inner_header, read_classifier, require_fit
from wekalike.java_models.rows import read_instances

_PACKAGE = "weka.classifiers.functions"
_FILTERS = "m_Missing", "m_NominalToBinary", "m_Filter"
_HEADERS = tuple(f"{field}.m_InputFormat" for field in _FILTERS)


def _members(linked: JavaObject, size: int) -> Ints:
    """The rows in one of SMO's sets, in the order in which it adds them up."""
    following, row = linked.ints("m_next", size).tolist(), linked.whole("m_first")
    rows = []
    for _ in range(linked.whole("m_number", size + 1)):
        linked.require(0 <= row < size, "m_next")
        rows.append(row)
        row = following[row]
    linked.require(row == -1, "m_next")
    return np.array(rows, dtype=np.intp)


class _Vectors:
    """The support vectors of all the machines, each once."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.numbers: dict[tuple[bytes, bytes], int] = {}
        self.rows: list[tuple[Ints, Floats]] = []

    def add(self, machine: JavaObject) -> tuple[Ints, Ints]:
        """The number of each of a machine's vectors here, and its place among its training rows."""
        data = read_instances(machine.child("m_data"))
        machine.require(not self.header.difference(data.header), "m_data")
        linked = machine.child("m_supportVectors", f"{_PACKAGE}.supportVector.SMOset")
        places = _members(linked, len(data))
        cells = data.take(places).select(self.header.inputs).sparse_cells()
        spans = itertools.pairwise(cells.starts.tolist())
        found = [self._number(cells.columns[a:b], cells.values[a:b]) for a, b in spans]
        return np.array(found, dtype=np.intp), places

    def _number(self, columns: Ints, values: Floats) -> int:
        number = self.numbers.setdefault((columns.tobytes(), values.tobytes()), len(self.rows))
        if number == len(self.rows):
            self.rows.append((columns, values))
        return number

    def cells(self) -> SparseCells:
        starts = np.cumsum([0, *(len(columns) for columns, _ in self.rows)])
        columns = np.concatenate([np.empty(0, dtype=np.intp), *(row[0] for row in self.rows)])
        values = np.concatenate([np.empty(0), *(row[1] for row in self.rows)])
        return SparseCells(starts, columns, values, len(self.header.inputs))


def _calibrator(machine: JavaObject) -> Fitted | None:
    field = "m_logistic" if "m_logistic" in machine.fields else "m_calibrator"
    if machine.value(field) is None:
        return None
    header = inner_header(machine.child(field))
    if machine.has("m_calibrationDataHeader"):
        header = inner_header(machine.child("m_calibrationDataHeader"))
    machine.require(header and len(header.names) == header.num_classes == 2, field)
    assert header is not None
    return read_classifier(machine.child(field), header)


def _machine(saved: JavaObject, linear: bool, vectors: _Vectors) -> PairMachine:
    terms = ranks = np.empty(0, dtype=np.intp)
    coefficients, target = np.empty(0), vectors.header.class_column
    if linear and saved.has("m_sparseWeights"):
        columns = saved.ints("m_sparseIndices", below=len(vectors.header.attributes))
        coefficients = saved.floats("m_sparseWeights", len(columns))[columns != target]
        terms = ranks = (columns - (columns > target))[columns != target]
    elif saved.has("m_alpha") and saved.floats("m_alpha").size:
        terms, ranks = vectors.add(saved)
        coefficients = (saved.floats("m_class") * saved.floats("m_alpha"))[ranks]
    weight = saved.number("m_sumOfWeights")
    saved.require(0 <= weight < np.inf, "m_sumOfWeights")
    saved.require(not weight or saved.has("m_sparseWeights" if linear else "m_alpha"), "m_alpha")
    threshold, calibrator = saved.number("m_b"), _calibrator(saved)
    return PairMachine(terms, coefficients, ranks, threshold, weight, *_work(saved), calibrator)


def _work(machine: JavaObject) -> tuple[int, int]:
    """The kernel values that were worked out, and that were asked for."""
    owner, fields = machine, ("m_nEvals", "m_nCacheHits")
    if "m_nEvals" not in machine.fields:
        # Weka 3.6 leaves the counts in the kernel.
        if not machine.has("m_kernel"):
            return -1, 0
        owner, fields = machine.child("m_kernel"), ("m_kernelEvals", "m_cacheHits")
    evaluations, hits = map(owner.whole, fields)
    return evaluations, evaluations + max(hits, 0)


def _kernel(saved: JavaObject, kernel: Kernel, linear: bool) -> Kernel:
    """Older releases make a linear machine under -L too, as the added 1 cancels out."""
    if linear and type(kernel) is PolyKernel:
        kernel = kernel.replace(use_lower_order=False)
    saved.require(kernel.is_linear() == linear, "m_kernel")
    return kernel


def _smo(saved: JavaObject, scheme: SMO, header: Header) -> SMOModel:
    coding, linear = read_coding(saved, header, *_FILTERS), saved.flag("m_KernelIsLinear")
    table, vectors = saved.rows("m_classifiers", header.num_classes), _Vectors(coding.header)
    pairs = (table[i][j] for i, j in itertools.combinations(range(len(table)), 2))
    found = (saved.member(each, "m_classifiers", f"{saved.name}$BinarySMO") for each in pairs)
    machines = tuple(_machine(each.claimed(), linear, vectors) for each in found)
    return SMOModel(
        coding,
        _kernel(saved, scheme.kernel, linear),
        vectors.cells(),
        machines,
        scheme.build_calibration_models,
        "" if scheme.filter_type == "none" else f"{scheme.filter_type}d",
        not scheme.checks_turned_off,
    )


def _smo_reg(saved: JavaObject, scheme: SMOreg, header: Header) -> SMOregModel:
    coding, solver = read_coding(saved, header, *_FILTERS), saved.child("m_optimizer")
    vectors, coded, linear = _Vectors(coding.header), coding.header, solver.has("m_weights")
    numbers = rows = np.empty(0, dtype=np.intp)
    if linear:
        coefficients = solver.floats("m_weights", len(coded.attributes))[list(coded.inputs)]
    else:
        numbers, rows = vectors.add(solver)
        coefficients = (solver.floats("m_alpha") - solver.floats("m_alphaStar"))[rows]
    return SMOregModel(
        coding,
        _kernel(saved, scheme.kernel, linear),
        vectors.cells().take(numbers),
        rows,
        coefficients,
        solver.number("m_b"),
        saved.number("m_x1"),
        saved.number("m_x0"),
        scheme.scaling,
        *_work(solver),
    )


def _process(saved: JavaObject, scheme: GaussianProcesses, header: Header) -> GaussianProcessModel:
    coding = read_coding(saved, header, *_FILTERS)
    train = read_instances(saved.child("m_actualKernel").child("m_data"))
    require_fit(saved, train.header, coding.header)
    return GaussianProcessModel(
        scheme,
        coding,
        train.without_class().sparse_cells(),
        saved.floats("m_weights"),
        saved.child("m_t", "no.uib.cipr.matrix.DenseVector").floats("data"),
        *saved.numbers("m_avg_target", "m_Alin", "m_Blin").tolist(),
    )


READERS = [
    JavaReader(f"{_PACKAGE}.GaussianProcesses", _process, headers=_HEADERS),
    JavaReader(f"{_PACKAGE}.SMO", _smo, headers=_HEADERS, from_3_6=True),
    JavaReader(f"{_PACKAGE}.SMOreg", _smo_reg, headers=_HEADERS),
]
