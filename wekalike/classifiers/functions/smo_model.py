"""What SMO learns: a machine for each pair of classes, and how they vote and print."""

import itertools
from functools import cached_property

import numpy as np

from wekalike.classifiers.coupling import coupled
from wekalike.classifiers.functions.inputs import InputCoding, product
from wekalike.classifiers.functions.kernels import Kernel, counts_text
from wekalike.core import Fitted, Model, Record
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.javacompat import fixed


class PairMachine(Record):
    """The output is a weighted sum less the `threshold`; above 0 it votes for the later class.

    A linear machine's `terms` are attributes. Another's are support vectors, in the order of
    the sum, and `ranks` are their places among its training rows. `weight` is those rows' total.
    """

    terms: Ints
    coefficients: Floats
    ranks: Ints
    threshold: float
    weight: float
    evaluations: int = -1
    requests: int = 0
    calibrator: Fitted | None = None


def machine_outputs(
    machines: tuple[PairMachine, ...], kernel: Kernel, vectors: SparseCells, rows: Instances
) -> Floats:
    """The output of each machine for some coded rows, shape (rows, machines)."""
    coefficients = SparseCells(
        np.cumsum([0, *(len(machine.terms) for machine in machines)]),
        np.concatenate([machine.terms for machine in machines]),
        np.concatenate([machine.coefficients for machine in machines]),
        vectors.width if kernel.is_linear() else vectors.shape[0],
    )
    thresholds: Floats = np.array([machine.threshold for machine in machines])
    if kernel.is_linear():
        return product(rows.cells, coefficients.dense().T) - thresholds
    sums = np.empty((len(rows), len(machines)))
    for places, similar in kernel.similarities(vectors, rows.sparse_cells()):
        sums[places] = product(coefficients, similar).T
    return sums - thresholds


class SMOModel(Model):
    """`vectors` holds the support vectors of all the machines, each once."""

    coding: InputCoding
    kernel: Kernel
    vectors: SparseCells
    machines: tuple[PairMachine, ...]
    calibrated: bool
    scaling: str
    named: bool = True

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(itertools.combinations(range(self.coding.header.num_classes), 2))

    def distribution(self, data: Instances) -> Floats:
        classes = self.coding.header.num_classes
        if classes == 1:
            return np.ones((len(data), 1))
        rows = self.coding.apply(data)
        outputs = machine_outputs(self.machines, self.kernel, self.vectors, rows).T
        if self.calibrated:
            shares = [_calibrated(*each) for each in zip(self.machines, outputs, strict=True)]
            if classes == 2:
                return shares[0]
            return coupled([s[:, 0] for s in shares], [m.weight for m in self.machines], classes)
        votes = np.zeros((classes, len(data)))
        for (i, j), machine, output in zip(self.pairs, self.machines, outputs, strict=True):
            if machine.weight > 0:
                votes[j] += output > 0
                votes[i] += ~(output > 0)
        return np.asarray((votes / np.maximum(votes.sum(axis=0), 1)).T)

    def describe(self, header: Header) -> str:
        labels = header.class_attribute.labels
        parts = [f"SMO\n\nKernel used:\n  {self.kernel.describe()}\n\n"]
        for (i, j), machine in zip(self.pairs, self.machines, strict=True):
            parts.append(f"Classifier for classes: {labels[i]}, {labels[j]}\n\n")
            parts.append(self._machine_text(machine))
            if machine.calibrator:
                parts.append(f"\n\nCalibration model fit to the output:\n{machine.calibrator}")
            elif self.calibrated:
                parts.append("\n\nNo calibration model has been fit.\n")
            parts.append("\n\n")
        return "".join(parts)

    def _machine_text(self, machine: PairMachine) -> str:
        if not machine.weight > 0:
            return "BinarySMO: No model built yet.\n"
        linear, b = self.kernel.is_linear(), machine.threshold
        text = self._weights_text(machine) if linear else self._vectors_text(machine)
        text += f" - {fixed(b, 4, 12)}" if b > 0 else f" + {fixed(-b, 4, 12)}"
        if not linear:
            text += f"\n\nNumber of support vectors: {len(machine.terms)}"
        return f"BinarySMO\n\n{text}\n\n{counts_text(machine.evaluations, machine.requests)}"

    def _weights_text(self, machine: PairMachine) -> str:
        names = self.coding.names
        if not self.named:
            names = [f"attribute with index {j}" for j in self.coding.header.inputs]
        scaling = f"({self.scaling}) " if self.scaling else ""
        pairs = zip(machine.terms.tolist(), machine.coefficients.tolist(), strict=True)
        lines = " + ".join(f"{fixed(w, 4, 12)} * {scaling}{names[j]}\n" for j, w in pairs)
        indent = "   " if lines else ""
        return f"Machine linear: showing attribute weights, not support vectors.\n\n{indent}{lines}"

    def _vectors_text(self, machine: PairMachine) -> str:
        lines: list[str] = []
        for place in machine.ranks.argsort():
            coefficient, row = machine.coefficients[place], self._row_texts[machine.terms[place]]
            sign = " - " if coefficient < 0 else " + " if lines else ""
            lines.append(f"{sign}{fixed(abs(coefficient), 4, 12)} * <{row}> * X]\n")
        return "".join(lines)

    @cached_property
    def _row_texts(self) -> list[str]:
        return self.kernel.vector_texts(self.coding.header, self.vectors)


def _calibrated(machine: PairMachine, outputs: Floats) -> Floats:
    if machine.calibrator is None:
        return np.column_stack([outputs <= 0, outputs > 0]).astype(float)
    values = np.column_stack([outputs, np.full(len(outputs), np.nan)])
    return machine.calibrator.distribution(Instances(machine.calibrator.header, values))
