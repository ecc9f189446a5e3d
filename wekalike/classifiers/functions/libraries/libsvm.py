"""LibSVM: the option string of Weka's package, trained by the real LIBSVM."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from wekalike._imports import require
from wekalike.classifiers.functions.libraries.base import (
    EXTRA,
    LibraryWrapper,
    compressed,
    copied,
    positive,
    weight_flags,
)
from wekalike.classifiers.functions.libraries.libsvm_model import LibSVMModel, SupportMachines
from wekalike.classifiers.imbalance.calibrators import SigmoidMap
from wekalike.core import Capabilities, Seeded, option
from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.errors import DataError, OptionError
from wekalike.javacompat import Random
from wekalike.monitor import checkpoint

_TYPES = "C-SVC", "nu-SVC", "one-class", "epsilon-SVR", "nu-SVR"
_KERNELS = "linear", "polynomial", "radial", "sigmoid"
_FOLDS = 5


class LibSVM(Seeded, LibraryWrapper, name="weka.classifiers.functions.LibSVM"):
    """A support vector machine from LIBSVM. Training needs `pip install "wekalike[libsvm]"`.

    Unlike SMO it does not scale the attributes unless -Z asks, which its default kernel needs.
    See Chang and Lin, LIBSVM: A Library for Support Vector Machines (2011).
    """

    flag_order = (
        *("-S", "-K", "-D", "-G", "-R", "-N", "-M", "-C", "-E", "-P", "-H", "-Z", "-J", "-V"),
        *("-W", "-B", "-model", "-seed"),
    )

    svm_type: str = option(
        "-S",
        "The kind of machine.",
        default=_TYPES[0],
        choices={str(code): name for code, name in enumerate(_TYPES)},
        gui="SVMType",
    )
    kernel_type: str = option(
        "-K",
        "The kernel: u.v, (G u.v + R)^D, exp(-G |u - v|^2) or tanh(G u.v + R).",
        default="radial",
        choices={str(code): name for code, name in enumerate(_KERNELS)},
    )
    degree: int = option("-D", "The polynomial's degree.", default=3, min=0, max=1000)
    gamma: float = option(
        "-G", "The kernel's factor; 0 for 1 / attributes.", default=0.0, min=0, max=1e100
    )
    coef0: float = option("-R", "The kernel's constant.", default=0.0, min=-1e100, max=1e100)
    nu: float = option(
        "-N",
        "With -S 1, 2 or 4, the least share of support vectors.",
        default=0.5,
        max=1,
        convert=positive,
    )
    cache_size: float = option("-M", "The cache in MB.", default=40.0, max=1e6, convert=positive)
    loss: float = option("-P", "With -S 3, the error that is free.", default=0.1, min=0, max=1e100)
    shrinking: bool = option("-H", "Do not use the shrinking heuristic.", default=True)
    convert_nominal_to_binary: bool = option(
        "-J", "Pass a label as its index, not as columns of 0 and 1.", default=True
    )
    do_not_replace_missing_values: bool = option(
        "-V", "Refuse missing values, and do not fill them.", default=False
    )
    probability_estimates: bool = option(
        "-B", "Fit probabilities, by a cross-validation of each machine.", default=False
    )
    model_file: str | None = option("-model", "Accepted as in Weka; use -d instead.", default=None)
    seed: int = option("-seed", "With -B, seed of the folds.", default=1)

    def validate(self) -> None:
        if self.probability_estimates and self.svm_type == "one-class":
            raise OptionError("LibSVM: a one-class machine has no probabilities. Leave out -B.")

    def supports(self) -> Capabilities:
        numeric, missing = self.svm_type.endswith("SVR"), not self.do_not_replace_missing_values
        return replace(
            self.capabilities, numeric_class=numeric, nominal_class=not numeric, missing=missing
        )

    def build(self, data: Instances) -> LibSVMModel:
        one_class = self.svm_type == "one-class"
        if one_class and data.header.num_classes > 1:
            raise DataError(
                "LibSVM -S 2 needs a class with a single label. Keep the normal rows alone, with "
                "RemoveWithValues -H."
            )
        coded, rows = self.prepared(data, self.convert_nominal_to_binary)
        solver = _Solver(self, rows)
        machines, sigmoids = solver.train(np.arange(len(rows))), list[SigmoidMap]()
        if self.probability_estimates and self.svm_type.endswith("SVC"):
            random = Random(self.seed)
            sigmoids = [solver.sigmoid(*pair, random) for pair in combinations(machines.labels, 2)]
        return LibSVMModel(
            coded.coding, coded.offset, coded.scale, machines, one_class, tuple(sigmoids)
        )


class _Solver:
    def __init__(self, scheme: LibSVM, data: Instances) -> None:
        self.scheme, self.library = scheme, require("libsvm.svmutil", EXTRA)
        self.inputs, self.targets = data.without_class(), data.class_values
        self.cells, self.costs = self.inputs.sparse_cells(), scheme.class_costs(data)
        # Weka counts the attributes up to the last that is not all zeros, and the class if before.
        used = self.cells.columns[self.cells.values != 0]
        self.gamma = scheme.gamma or 1 / (data.header.inputs[used.max(initial=0)] + 1)

    def _flags(self, targets: Floats) -> str:
        s = self.scheme
        return (
            f"-q -s {_TYPES.index(s.svm_type)} -t {_KERNELS.index(s.kernel_type)} -d {s.degree} "
            f"-g {self.gamma!r} -r {s.coef0!r} -n {s.nu!r} -m {s.cache_size!r} -c {s.cost!r} "
            f"-e {s.eps!r} -p {s.loss!r} -h {s.shrinking:d}"
        ) + (weight_flags(self.costs, targets) if s.svm_type == "C-SVC" else "")

    def train(self, rows: Ints) -> SupportMachines:
        checkpoint()
        cells, targets, scheme = self.cells.take(rows), self.targets[rows], self.scheme
        try:
            model = self.library.svm_train(targets.copy(), compressed(cells), self._flags(targets))
        except ValueError as error:
            cure = " Lower -N." if "nu" in str(error) else ""
            raise DataError(
                f"LIBSVM refuses this problem: {error}.{cure}".replace("Error: ", "")
            ) from None
        vectors = cells.take(np.array(model.get_sv_indices(), dtype=np.intp) - 1)
        labels = np.array(model.get_labels() if scheme.svm_type.endswith("SVC") else [], np.intp)
        coefficients = _coefficients(model, len(labels))
        rho = copied(model.rho, coefficients.shape[0])
        if not (np.isfinite(rho).all() and np.isfinite(coefficients.values).all()):
            raise DataError("LIBSVM found no finite solution. Add -Z, or change -N or the kernel.")
        kernel = scheme.kernel_type, scheme.degree, self.gamma, scheme.coef0
        return SupportMachines(*kernel, vectors, coefficients, rho, labels)

    def sigmoid(self, first: int, second: int, random: Random) -> SigmoidMap:
        """LIBSVM's own estimate, but on the folds that Java's generator draws, as in Weka."""
        rows = np.concatenate([np.flatnonzero(self.targets == label) for label in (first, second)])
        for i in range(len(rows)):
            j = i + random.next_int(len(rows) - i)
            rows[i], rows[j] = rows[j], rows[i]
        outputs = np.zeros(len(rows))
        for fold in range(_FOLDS):
            held = slice(fold * len(rows) // _FOLDS, (fold + 1) * len(rows) // _FOLDS)
            rest = np.delete(rows, held)
            ours, theirs = rest[self.targets[rest] == first], rest[self.targets[rest] != first]
            outputs[held] = bool(len(ours)) - bool(len(theirs))
            if len(ours) and len(theirs):
                machine = self.train(np.concatenate([ours, theirs]))
                outputs[held] = machine.outputs(self.inputs.take(rows[held]))[:, 0]
        return SigmoidMap.fit(outputs, self.targets[rows] == first, np.ones(len(rows)))


def _coefficients(model: Any, classes: int) -> SparseCells:
    """A row for each machine, from LIBSVM's table with a row for each *other* class."""
    table = [copied(model.sv_coef[row], model.l) for row in range(model.nr_class - 1)]
    if not classes:
        return SparseCells.from_dense(np.array(table))
    groups = np.split(np.arange(model.l), np.cumsum(model.nSV[:classes])[:-1])
    starts, columns, values = [0], [np.empty(0, np.intp)], [np.empty(0)]
    for i, j in combinations(range(classes), 2):
        weights = np.concatenate([table[j - 1][groups[i]], table[i][groups[j]]])
        columns.append(np.concatenate([groups[i], groups[j]])[weights != 0])
        values.append(weights[weights != 0])
        starts.append(starts[-1] + len(values[-1]))
    return SparseCells(np.array(starts), np.concatenate(columns), np.concatenate(values), model.l)
