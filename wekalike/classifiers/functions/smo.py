"""SMO: support vector machines, one for each pair of classes."""

import itertools
from dataclasses import replace

import numpy as np

from wekalike.classifiers.functions import _smo
from wekalike.classifiers.functions.kernel_learner import KernelLearner, weighty_rows
from wekalike.classifiers.functions.kernels import free_rows, work_done
from wekalike.classifiers.functions.smo_model import PairMachine, SMOModel, machine_outputs
from wekalike.core import Capabilities, Classifier, Filter, Fitted, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Attribute, Bools, Floats, Header, Instances, Ints, cross_validation_rows
from wekalike.data.arrays import sorted_distinct
from wekalike.data.many_labels import refuse_many_classes
from wekalike.javacompat import Random, ordered_sum
from wekalike.monitor import checkpoint

_NO_TERMS = np.empty(0, dtype=np.intp)


class SMO(KernelLearner, name="weka.classifiers.functions.SMO"):
    """A support vector machine, trained by sequential minimal optimisation.

    Missing values are filled, nominal attributes become 0/1 columns, and all are scaled. Each
    pair of classes has a machine and a vote; -M gives proper probabilities instead.
    """

    capabilities = Capabilities(date=False, weights=True)
    flag_order = ("-no-checks", "-C", "-L", "-P", "-N", "-M", "-V", "-W", "-K", "-calibrator")

    checks_turned_off: bool = option(
        "-no-checks", "Do not fill missing values or make 0/1 columns.", default=False
    )
    c: float = option("-C", "The cost of a margin error.", default=1.0, min=1e-100, max=1e100)
    tolerance_parameter: float = option(
        "-L", "How far from the optimum training may stop.", default=1e-3, min=1e-15
    )
    epsilon: float = option("-P", "The smallest relative step.", default=1e-12, min=1e-100)
    build_calibration_models: bool = option(
        "-M", "Turn the outputs into probabilities with the calibrator.", default=False
    )
    num_folds: int = option(
        "-V", "Folds that give the calibrator its data; -1 uses the training rows.", default=-1
    )
    random_seed: int = option("-W", "Seed of the random numbers.", default=1)
    calibrator: Classifier = nested(
        "-calibrator", "The classifier for -M.", default="weka.classifiers.functions.Logistic"
    )

    def supports(self) -> Capabilities:
        # The calibrator sees only one number and two classes, whatever the data is.
        return self.kernel.narrowed(replace(self.capabilities, missing=not self.checks_turned_off))

    def build(self, data: Instances) -> SMOModel:
        refuse_many_classes(data, "SMO")
        coding, data = self.coded(weighty_rows(data, "SMO"))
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
            self.scaling,
            not self.checks_turned_off,
        )

    def cleaners(self) -> list[Filter]:
        return [] if self.checks_turned_off else super().cleaners()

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
        limits = self.tolerance_parameter, self.epsilon
        solver = _smo.Solver(free_rows(gram), y, bounds, linear, limits)
        while not solver.advance():
            checkpoint()
        threshold = (solver.b_low + solver.b_up) / 2
        if linear:
            terms = np.flatnonzero(solver.weights)
            coefficients = np.asarray(solver.weights)[terms]
        else:
            terms = np.array(solver.support.rows)[: solver.support.size][::-1]
            coefficients = np.asarray(solver.support.coefficients)[terms]
        return PairMachine(terms, coefficients, terms, threshold, weight, *work_done(gram))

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
