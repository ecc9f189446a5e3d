"""SMOreg: support vector regression."""

from typing import NamedTuple

import numpy as np

from wekalike.classifiers.functions import _gram, _smo_reg
from wekalike.classifiers.functions.inputs import InputCoding, constant_text, product
from wekalike.classifiers.functions.kernel_learner import KernelRegressor, weighty_rows
from wekalike.classifiers.functions.kernels import (
    PACKAGE,
    Kernel,
    counts_text,
    free_rows,
    work_done,
)
from wekalike.core import Kind, Model, Scheme, nested, option
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.errors import DataError
from wekalike.javacompat import Random, fixed, java_double
from wekalike.monitor import checkpoint


class Problem(NamedTuple):
    """The scaled class of each row, and the bound on its coefficient: `cost` times its weight."""

    gram: _gram.Gram
    y: Floats
    bounds: Floats
    cost: float


class RegOptimizer(Scheme, kind=Kind("regression optimiser", hosts=["SMOreg"])):
    """Finds the coefficients of SMOreg's support vectors."""

    epsilon: float = option("-P", "The smallest step.", default=1e-12, min=1e-100)
    epsilon_parameter: float = option(
        "-L", "The error that costs nothing, on the scaled class.", default=1e-3, min=0
    )
    seed: int = option("-W", "Seed of the random numbers.", default=1)

    def solver(self, problem: Problem) -> _smo_reg.Improved | _smo_reg.Original:
        raise NotImplementedError

    def _terms(self, problem: Problem) -> tuple[Floats, Floats, float, float]:
        return problem.y, problem.bounds, self.epsilon_parameter, self.epsilon


class RegSMO(RegOptimizer, name=f"{PACKAGE}.RegSMO"):
    """Smola and Schölkopf's search (1998), for 2,500 sweeps."""

    def solver(self, problem: Problem) -> _smo_reg.Original:
        terms = self._terms(problem)
        return _smo_reg.Original(problem.gram, terms, problem.cost, Random(self.seed))


class RegSMOImproved(RegOptimizer, name=f"{PACKAGE}.RegSMOImproved"):
    """The faster search of Shevade and others (2000). It draws no random numbers."""

    tolerance: float = option(
        "-T", "How far from the optimum training may stop.", default=1e-3, min=1e-15
    )
    use_variant1: bool = option(
        "-V", "Sweep the free rows, in place of taking the worst pair each time.", default=False
    )

    def solver(self, problem: Problem) -> _smo_reg.Improved:
        free = free_rows(problem.gram)
        return _smo_reg.Improved(free, self._terms(problem), self.tolerance, self.use_variant1)


class SMOregModel(Model):
    """The output is a sum less the `threshold`. `slope` and `intercept` undo the class's scaling.

    A linear machine has a coefficient for each input. Another has one for each of its `vectors`,
    which were the training `rows`.
    """

    coding: InputCoding
    kernel: Kernel
    vectors: SparseCells
    rows: Ints
    coefficients: Floats
    threshold: float
    slope: float
    intercept: float
    scaling: str
    evaluations: int = 0
    requests: int = 0

    def distribution(self, data: Instances) -> Floats:
        inputs, start = self.coding.apply(data), -self.threshold
        if self.kernel.is_linear():
            outputs = product(inputs.cells, self.coefficients[:, None], start)
        else:
            outputs = np.empty((len(data), 1))
            for rows, similar in self.kernel.similarities(self.vectors, inputs.sparse_cells()):
                outputs[rows] = product(self.coefficients[None], similar, start).T
        return outputs * self.slope + self.intercept

    def describe(self, header: Header) -> str:
        if self.kernel.is_linear():
            scaling = f"({self.scaling}) " if self.scaling else ""
            lines = ["weights (not support vectors):"] + [
                f" {'+' if weight >= 0 else '-'} {fixed(abs(weight), 4, 12)} * {scaling}{name}"
                for weight, name in zip(self.coefficients.tolist(), self.coding.names, strict=True)
            ]
        else:
            pairs = sorted(zip(self.rows.tolist(), self.coefficients.tolist(), strict=True))
            lines = ["Support vectors:"]
            lines += (f"{'+' * (beta > 0)}{java_double(beta)} * k[{row}]" for row, beta in pairs)
        b = self.threshold
        lines.append(constant_text(-b) if b else f" + {fixed(-b, 4, 12)}")
        counts = counts_text(self.evaluations, self.requests)
        return "SMOreg\n\n" + "\n".join(lines) + f"\n\n\n\n{counts}"

    def measures(self) -> dict[str, float]:
        hits = self.requests - self.evaluations
        return {"measureKernelEvaluations": self.evaluations, "measureCacheHits": hits}


class SMOreg(KernelRegressor, name="weka.classifiers.functions.SMOreg"):
    """Support vector regression, trained by sequential minimal optimisation.

    Missing values are filled, nominal attributes become 0/1 columns, and all are scaled. So is
    the class, and the printed coefficients are on that scale.
    """

    flag_order = ("-C", "-N", "-I", "-K")

    c: float = option("-C", "The cost of an error.", default=1.0, min=1e-100, max=1e100)
    reg_optimizer: RegOptimizer = nested(
        "-I", "The optimiser.", default=f"{PACKAGE}.RegSMOImproved -V"
    )

    def build(self, data: Instances) -> SMOregModel:
        data = weighty_rows(data, "SMOreg")
        coding, coded = self.coded(data)
        slope, intercept = _unscaling(data.class_values, coded.class_values)
        cells, y = coded.without_class().sparse_cells(), np.ascontiguousarray(coded.class_values)
        gram = self.kernel.gram(cells, sums_rows=True)
        solver = self.reg_optimizer.solver(Problem(gram, y, self.c * data.weights, self.c))
        while not solver.advance():
            checkpoint()
        rows = np.array(solver.support.rows)[: solver.support.size][::-1]
        vectors, betas = cells.take(rows), np.array(solver.support.coefficients)[rows]
        if self.kernel.is_linear():
            sums = np.bincount(vectors.columns, betas[vectors.rows] * vectors.values, cells.width)
            vectors, rows, betas = cells.take(rows[:0]), rows[:0], sums.astype(float)
        machine = self.kernel, vectors, rows, betas, solver.b
        return SMOregModel(coding, *machine, slope, intercept, self.scaling, *work_done(gram))


def _unscaling(raw: Floats, scaled: Floats) -> tuple[float, float]:
    """The line through the first row and the first with another class value."""
    other = int((scaled != scaled[0]).argmax())
    if not other:
        raise DataError("SMOreg needs two different class values. ZeroR predicts a constant.")
    slope = float((raw[0] - raw[other]) / (scaled[0] - scaled[other]))
    return slope, float(raw[0] - slope * scaled[0])
