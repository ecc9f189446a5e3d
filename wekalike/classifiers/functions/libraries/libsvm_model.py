"""What LIBSVM has learnt. Predicting does not need the library."""

from itertools import combinations

import numpy as np

from wekalike.classifiers.distributions import one_hot
from wekalike.classifiers.functions.inputs import product
from wekalike.classifiers.functions.kernels import PolyKernel, RBFKernel
from wekalike.classifiers.functions.libraries.base import LibraryModel
from wekalike.classifiers.imbalance.calibrators import SigmoidMap
from wekalike.core import Record
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.javacompat import ordered_sum

_LEAST_CHANCE = 1e-7


class SupportMachines(Record):
    """One machine, or one for each pair of `labels`, whose positive outputs favour the first.

    `coefficients` has a row for each machine, and a column for each of the support `vectors`.
    """

    kernel: str
    degree: int
    gamma: float
    coef0: float
    vectors: SparseCells
    coefficients: SparseCells
    rho: Floats
    labels: Ints

    def outputs(self, rows: Instances) -> Floats:
        """Shape (rows, machines), for coded rows without their class."""
        sums = np.empty((len(rows), len(self.rho)))
        kernel = RBFKernel(gamma=self.gamma) if self.kernel == "radial" else PolyKernel()
        for places, similar in kernel.similarities(self.vectors, rows.sparse_cells()):
            sums[places] = product(self.coefficients, self._shaped(similar)).T
        return sums - self.rho

    def _shaped(self, dots: Floats) -> Floats:
        if self.kernel in ("radial", "linear"):
            return dots
        inner = self.gamma * dots + self.coef0
        return np.tanh(inner) if self.kernel == "sigmoid" else inner**self.degree


class LibSVMModel(LibraryModel):
    """With -B, `sigmoids` turn each machine's output into a probability."""

    machines: SupportMachines
    one_class: bool
    sigmoids: tuple[SigmoidMap, ...] = ()

    def distribution(self, data: Instances) -> Floats:
        outputs, labels = self.machines.outputs(self.coding.apply(data)), self.machines.labels
        if not data.header.class_attribute.is_nominal:
            return outputs * self.scale + self.offset
        if self.one_class:
            return np.asarray(outputs > 0, dtype=float)
        if not self.sigmoids:
            return one_hot(
                labels[_votes(outputs, len(labels)).argmax(axis=0)], data.header.num_classes
            )
        chances = [
            each.apply(output) for each, output in zip(self.sigmoids, outputs.T, strict=True)
        ]
        result = np.zeros((len(data), data.header.num_classes))
        result[:, labels] = _coupled(
            np.clip(chances, _LEAST_CHANCE, 1 - _LEAST_CHANCE), len(labels)
        ).T
        return result

    def describe(self, header: Header) -> str:
        return "LibSVM wrapper, original code by Yasser EL-Manzalawy (= WLSVM)"


def _votes(outputs: Floats, classes: int) -> Floats:
    votes = np.zeros((classes, len(outputs)))
    for (i, j), wins in zip(combinations(range(classes), 2), outputs.T > 0, strict=True):
        votes[i] += wins
        votes[j] += ~wins
    return votes


def _coupled(chances: Floats, classes: int) -> Floats:
    """Wu, Lin and Weng's second method (2004), by class and row. Each row stops by itself."""
    if classes == 2:
        return np.array([chances[0], 1 - chances[0]])
    q = np.zeros((classes, classes, chances.shape[1]))
    for (i, j), r in zip(combinations(range(classes), 2), chances, strict=True):
        q[i, j] = q[j, i] = -r * (1 - r)
        q[i, i] += (1 - r) ** 2
        q[j, j] += r**2
    result, moving = np.full(q.shape[1:], 1 / classes), np.arange(q.shape[2])
    for _ in range(max(100, classes)):
        p = result[:, moving]
        qp = ordered_sum(q * p, axis=1)
        pqp = ordered_sum(p * qp, axis=0)
        far = np.abs(qp - pqp).max(axis=0) >= 0.005 / classes
        if not far.any():
            break
        moving, q, p, qp, pqp = moving[far], q[..., far], p[:, far], qp[:, far], pqp[far]
        for t in range(classes):
            step = (pqp - qp[t]) / q[t, t]
            p[t] += step
            pqp = (pqp + step * (step * q[t, t] + 2 * qp[t])) / (1 + step) ** 2
            qp, p = (qp + step * q[t]) / (1 + step), p / (1 + step)
        result[:, moving] = p
    return result
