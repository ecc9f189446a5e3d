"""KernelFilter: each row as its kernel values with the rows of the first batch."""

from dataclasses import replace

import numpy as np

from wekalike import limits
from wekalike.classifiers.functions.inputs import InputCoding
from wekalike.classifiers.functions.kernels import PACKAGE, Kernel, RBFKernel
from wekalike.core import Capabilities, Filter, FittedFilter, Transform, nested, option
from wekalike.data import Attribute, Bools, Header, Instances, SparseCells
from wekalike.data.magnitudes import refuse_huge
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.filters.expressions.evaluation import numbers
from wekalike.filters.expressions.syntax import steps_of


class KernelValues(Transform):
    """Rows pass through `preprocessing` and `coding`, and then meet each of the `vectors`."""

    preprocessing: FittedFilter
    coding: InputCoding
    kernel: Kernel
    vectors: SparseCells

    def keeps(self, data: Instances) -> Bools:
        return self.preprocessing.keeps(data)

    def apply(self, data: Instances) -> Instances:
        data = self.preprocessing.apply(data)
        count, target = self.vectors.shape[0], data.header.class_index
        limits.CELLS.check(len(data) * count, "KernelFilter's output")
        attributes = [Attribute(f"Kernel {k}") for k in range(count)]
        values = np.empty((len(data), count + (target is not None)), order="F")
        inputs = self.coding.apply(data)
        for rows, similar in self.kernel.similarities(self.vectors, inputs.sparse_cells()):
            values[rows, :count] = similar.T
        if target is not None:
            attributes.append(data.attributes[target])
            values[:, count] = data.class_values
        return Instances(
            Header("Kernel", tuple(attributes), None if target is None else count), values
        )


class KernelFilter(Filter, name="weka.filters.unsupervised.attribute.KernelFilter"):
    """Replace the inputs by a row's kernel value with each row of the first batch."""

    capabilities = Capabilities.everything(
        nominal=False, date=False, string=False, relational=False, min_rows=1
    )

    checks_turned_off: bool = option("-no-checks", "Do not fill missing values.", default=False)
    init_file: str | None = option(
        "-F", "Take the rows to compare with from this file.", default=None, file="read"
    )
    init_file_class_index: str = option(
        "-C", "The class of that file.", default="last", when=lambda scheme: bool(scheme.init_file)
    )
    kernel: Kernel = nested("-K", "The kernel.", default=f"{PACKAGE}.PolyKernel")
    kernel_factor_expression: str = option(
        "-kernel-factor",
        "Multiplies RBFKernel's gamma; a formula in N, the rows, and A, the attributes.",
        default="1",
    )
    preprocessing: Filter = nested(
        "-P", "The filter that comes first.", default="weka.filters.unsupervised.attribute.Center"
    )

    def validate(self) -> None:
        steps_of(self.kernel_factor_expression)

    def supports(self) -> Capabilities:
        checked = replace(self.capabilities, missing=not self.checks_turned_off)
        narrowed = self.kernel.narrowed(checked)
        return narrowed if narrowed.numeric else replace(narrowed, nominal=not narrowed.string)

    def build(self, data: Instances) -> tuple[KernelValues, Instances]:
        first = self._first_batch(data)
        preprocessing, rows = self.preprocessing.fit(first)
        refuse_huge(rows, "KernelFilter")
        cleaners = [] if self.checks_turned_off else [ReplaceMissingValues(), NominalToBinary()]
        coding, rows = self.kernel.coded(rows, cleaners, [])
        vectors = rows.without_class().sparse_cells()
        transform = KernelValues(preprocessing, coding, self._scaled_kernel(first), vectors)
        return transform, transform.apply(data)

    def _first_batch(self, data: Instances) -> Instances:
        if not self.init_file:
            return data
        from wekalike.io.files import read

        return self.admit(read(self.init_file).with_class(self.init_file_class_index))

    def _scaled_kernel(self, data: Instances) -> Kernel:
        if not isinstance(self.kernel, RBFKernel):
            return self.kernel
        sizes = {"N": float(len(data)), "A": float(len(data.attributes))}
        factor = float(numbers(self.kernel_factor_expression, data.take([0]), sizes)[0])
        return self.kernel.replace(gamma=self.kernel.gamma * factor)
