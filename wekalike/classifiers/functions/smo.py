"""SMO: support vector machines, one for each pair of classes."""

import itertools
from dataclasses import replace

import numpy as np

from wekalike.classifiers.functions import _smo
from wekalike.classifiers.functions.inputs import code_inputs, refuse_huge
from wekalike.classifiers.functions.kernels import Kernel
from wekalike.classifiers.functions.smo_model import PairMachine, SMOModel, machine_outputs
from wekalike.core import Capabilities, Classifier, Filter, Fitted, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Attribute, Bools, Floats, Header, Instances, Ints, cross_validation_rows
from wekalike.data.arrays import sorted_distinct
from wekalike.errors import DataError
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.filters.attribute.scaling import Normalize, Standardize
from wekalike.javacompat import Random, ordered_sum
from wekalike.monitor import checkpoint

_NO_TERMS = np.empty(0, dtype=np.intp)


class SMO(Classifier, name="weka.classifiers.functions.SMO"):
    """A support vector machine, trained by sequential minimal optimisation.

    Missing values are filled, nominal attributes become 0/1 columns, and all are scaled. Each
    pair of classes has a machine and a vote; -M gives proper probabilities instead.
    """

    capabilities = Capabilities(date=False, weights=True)

    checks_turned_off: bool = option(
        "-no-checks", "Do not fill missing values or make 0/1 columns.", default=False
    )
    c: float = option("-C", "The cost of a margin error.", default=1.0, min=1e-100, max=1e100)
    tolerance_parameter: float = option(
        "-L", "How far from the optimum training may stop.", default=1e-3, min=1e-15
    )
    epsilon: float = option("-P", "The smallest relative step.", default=1e-12, min=1e-100)
    filter_type: str = option(
        "-N",
        "How the attributes are scaled.",
        default="normalize",
        choices={"0": "normalize", "1": "standardize", "2": "none"},
    )
    build_calibration_models: bool = option(
        "-M", "Turn the outputs into probabilities with the calibrator.", default=False
    )
    num_folds: int = option(
        "-V", "Folds that give the calibrator its data; -1 uses the training rows.", default=-1
    )
    random_seed: int = option("-W", "Seed of the random numbers.", default=1)
    kernel: Kernel = nested(
        "-K", "The kernel.", default="weka.classifiers.functions.supportVector.PolyKernel"
    )
    calibrator: Classifier = nested(
        "-calibrator", "The classifier for -M.", default="weka.classifiers.functions.Logistic"
    )

    def supports(self) -> Capabilities:
        # The calibrator sees only one number and two classes, whatever the data is.
        return replace(self.capabilities, missing=not self.checks_turned_off)

    def build(self, data: Instances) -> SMOModel:
        refuse_huge(data, "SMO")
        if not (data.weights > 0).all():
            data = data.take(data.weights > 0)
            if not len(data):
                raise DataError("SMO needs a training row whose weight is above 0.")
        coding, data = code_inputs(data, self._filters())
        inputs = data.without_class()
        inputs = inputs.with_values(inputs.sparse_cells())
        machines = parallel_map(lambda job: self._machine(data, inputs, *job), self._jobs(data))
        support = _NO_TERMS
        if not self.kernel.is_linear():
            support = sorted_distinct(np.concatenate([support, *(m.terms for m in machines)]))
            machines = [replace(m, terms=np.searchsorted(support, m.terms)) for m in machines]
        return SMOModel(
            coding,
            self.kernel,
            inputs.sparse_cells().take(support),
            tuple(machines),
            self.build_calibration_models,
            "" if self.filter_type == "none" else f"{self.filter_type}d",
            not self.checks_turned_off,
        )

    def _filters(self) -> list[Filter]:
        checks = [] if self.checks_turned_off else [ReplaceMissingValues(), NominalToBinary()]
        scalers = {"normalize": Normalize(), "standardize": Standardize()}
        return [*checks] if self.filter_type == "none" else [*checks, scalers[self.filter_type]]

    def _jobs(self, data: Instances) -> list[tuple[int, int, Ints]]:
        """Each pair of classes, with its rows shuffled."""
        members = [np.flatnonzero(data.class_codes == c) for c in range(data.header.num_classes)]
        random, jobs = Random(self.random_seed), []
        for i, j in itertools.combinations(range(len(members)), 2):
            rows = np.concatenate([members[i], members[j]])
            jobs.append((i, j, rows[random.permutation(len(rows))]))
        return jobs

    def _machine(
        self, data: Instances, inputs: Instances, i: int, j: int, rows: Ints
    ) -> PairMachine:
        """The machine for classes i and j. Its support vectors are numbered as rows of `data`."""
        later, inputs = data.class_codes[rows] == j, inputs.take(rows)
        machine = self._solve(inputs, later)
        if self.build_calibration_models and len(rows):
            labels = data.header.class_attribute.labels
            target = Attribute.nominal("class", (labels[i], labels[j]))
            machine = replace(machine, calibrator=self._calibrate(machine, inputs, later, target))
        return machine if self.kernel.is_linear() else replace(machine, terms=rows[machine.terms])

    def _solve(self, inputs: Instances, later: Bools) -> PairMachine:
        weight = ordered_sum(inputs.weights)
        if later.all() or not later.any():
            return PairMachine(
                _NO_TERMS, np.empty(0), _NO_TERMS, -1.0 if later.any() else 1.0, weight
            )
        gram, y = self.kernel.gram(inputs.sparse_cells()), np.where(later, 1.0, -1.0)
        linear, bounds = self.kernel.is_linear(), self.c * inputs.weights
        solver = _smo.Solver(gram, y, bounds, linear, self.tolerance_parameter, self.epsilon)
        while not solver.advance():
            checkpoint()
        threshold = (solver.b_low + solver.b_up) / 2
        if linear:
            terms = np.flatnonzero(solver.weights)
            coefficients = np.asarray(solver.weights)[terms]
        else:
            terms = np.array(solver.support)[: solver.support_count][::-1]
            coefficients = (y * solver.alpha)[terms]
        counts = gram.evaluations, gram.requests
        return PairMachine(terms, coefficients, terms, threshold, weight, *counts)

    def _calibrate(
        self, machine: PairMachine, inputs: Instances, later: Bools, target: Attribute
    ) -> Fitted:
        header = Header("data", (Attribute("pred"), target), 1)
        outputs = np.zeros(len(inputs))
        table = Instances(header, np.column_stack([outputs, later]), inputs.weights)
        order = [np.arange(len(inputs))]
        if self.num_folds <= 0 or len(inputs) == 1:
            outputs = self._outputs(machine, inputs, inputs)
        else:
            folds, order = min(self.num_folds, len(inputs)), []
            for train, test in cross_validation_rows(table, folds, Random(self.random_seed)):
                rows = inputs.take(train)
                inner = self._solve(rows, later[train])
                outputs[test] = self._outputs(inner, rows, inputs.take(test))
                order.append(test)
        return self.calibrator.fit(table.with_columns({0: outputs}).take(np.concatenate(order)))

    def _outputs(self, machine: PairMachine, train: Instances, test: Instances) -> Floats:
        vectors = train.sparse_cells()
        if not self.kernel.is_linear():
            vectors = vectors.take(machine.terms)
            machine = replace(machine, terms=np.arange(len(machine.terms)))
        return machine_outputs((machine,), self.kernel, vectors, test)[:, 0]
