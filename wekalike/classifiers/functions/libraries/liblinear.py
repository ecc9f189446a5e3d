"""LibLINEAR: the option string of Weka's package, trained by the real LIBLINEAR."""

import ctypes
import os
import threading
from contextlib import nullcontext
from dataclasses import replace

import numpy as np

from wekalike._imports import require
from wekalike.classifiers.distributions import normalised, one_hot
from wekalike.classifiers.functions.decimals import coefficient_decimals
from wekalike.classifiers.functions.inputs import product
from wekalike.classifiers.functions.libraries.base import (
    EXTRA,
    LibraryModel,
    LibraryWrapper,
    compressed,
    copied,
    weight_flags,
)
from wekalike.core import Capabilities, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.tables import text_table
from wekalike.errors import OptionError
from wekalike.javacompat import exp, rounded

_SOLVERS = {
    0: "L2R_LR",
    1: "L2R_L2LOSS_SVC_DUAL",
    2: "L2R_L2LOSS_SVC",
    3: "L2R_L1LOSS_SVC_DUAL",
    4: "MCSVM_CS",
    5: "L1R_L2LOSS_SVC",
    6: "L1R_LR",
    7: "L2R_LR_DUAL",
    11: "L2R_L2LOSS_SVR",
    12: "L2R_L2LOSS_SVR_DUAL",
    13: "L2R_L1LOSS_SVR_DUAL",
}
_CODES = {name: code for code, name in _SOLVERS.items()}
_NEWTON, _ITERATIONS = (0, 2, 11), 1000

# The other solvers shuffle with C's one generator, so only one fit at a time can be repeatable.
_generator = threading.Lock()


class LibLinearModel(LibraryModel):
    """`slopes` has a column for each of `labels`. With two, one column may favour the first."""

    solver: str
    labels: Ints
    slopes: Floats
    intercepts: Floats
    probabilities: bool
    decimals: int

    def distribution(self, data: Instances) -> Floats:
        scores = product(self.coding.apply(data).cells, self.slopes) + self.intercepts
        if not data.header.class_attribute.is_nominal:
            return scores * self.scale + self.offset
        if len(self.labels) == 2:
            scores = (
                np.column_stack([scores[:, 0], -scores[:, 0]]) if scores.shape[1] == 1 else scores
            )
        if not self.probabilities:
            # A score of exactly 0 goes to the second of two classes.
            best = scores[:, 0] <= scores[:, 1] if len(self.labels) == 2 else scores.argmax(axis=1)
            return one_hot(self.labels[best.astype(np.intp)], data.header.num_classes)
        result = np.zeros((len(data), data.header.num_classes))
        result[:, self.labels] = normalised(1 / (1 + exp(np.minimum(-scores, 700))))
        return result

    def describe(self, header: Header) -> str:
        target = header.class_attribute
        titles = [target.labels[c] for c in self.labels[: len(self.intercepts)]] or [target.name]
        figures = np.vstack([self.slopes, self.intercepts]).tolist()
        rows = (
            [name, *(rounded(x, self.decimals) for x in row)]
            for name, row in zip([*self.coding.names, "Intercept"], figures, strict=True)
        )
        return (
            f"LibLINEAR wrapper\n\nSolver: {self.solver}\n\n{text_table([['', *titles], *rows])}\n"
        )


class LibLINEAR(LibraryWrapper, name="weka.classifiers.functions.LibLINEAR"):
    """A linear model from LIBLINEAR. Training needs `pip install "wekalike[libsvm]"`.

    It suits wide, sparse data such as words. In a solver's name, L1R or L2R is the penalty, LR is
    logistic regression, SVC a support vector classifier and SVR one for a numeric class.
    See Fan and others, LIBLINEAR: A Library for Large Linear Classification (2008).
    """

    flag_order = ("-S", "-C", "-E", "-B", "-Z", "-N", "-M", "-W", "-P", "-L", "-I")

    svm_type: str = option(
        "-S",
        "The solver.",
        default=_SOLVERS[1],
        choices={str(code): name for code, name in _SOLVERS.items()},
        gui="SVMType",
    )
    bias: float = option(
        "-B",
        "The value of an extra, constant input; negative for none.",
        default=1.0,
        min=-1e100,
        max=1e100,
    )
    convert_nominal_to_binary: bool = option(
        "-N", "Accepted as in Weka 3.6; labels always become columns of 0 and 1.", default=False
    )
    do_not_replace_missing_values: bool = option(
        "-M", "Refuse missing values, and do not fill them.", default=False
    )
    probability_estimates: bool = option(
        "-P", "With -S 0, 6 or 7, give probabilities.", default=False
    )
    epsilon_parameter: float = option(
        "-L", "For a numeric class, the error that is free.", default=0.1, min=0, max=1e100
    )
    maximum_number_of_iterations: int = option(
        "-I", "Only 1000: the C library has its own limit.", default=_ITERATIONS
    )
    old_debug: bool = option("-D", "Accepted as in Weka 3.6; no effect.", default=False)
    num_decimal_places: int = coefficient_decimals()

    def validate(self) -> None:
        if self.probability_estimates and "_LR" not in self.svm_type:
            raise OptionError("LibLINEAR: -P needs logistic regression. Add -S 0, 6 or 7.")
        if self.maximum_number_of_iterations != _ITERATIONS:
            raise OptionError(
                "LibLINEAR: the C library's iterations cannot be limited. Leave out -I, and use -E."
            )

    def supports(self) -> Capabilities:
        numeric, missing = "SVR" in self.svm_type, not self.do_not_replace_missing_values
        return replace(
            self.capabilities, numeric_class=numeric, nominal_class=not numeric, missing=missing
        )

    def build(self, data: Instances) -> LibLinearModel:
        library, code = require("liblinear.liblinearutil", EXTRA), _CODES[self.svm_type]
        coded, rows = self.prepared(data, binary=True)
        cells, nominal = rows.without_class().sparse_cells(), rows.header.class_attribute.is_nominal
        flags = (
            f"-q -s {code} -c {self.cost!r} -e {self.eps!r} -B {self.bias!r} "
            f"-p {self.epsilon_parameter!r}"
        ) + (weight_flags(self.class_costs(rows), rows.class_values) if nominal else "")
        problem = library.problem(rows.class_values.copy(), compressed(cells))
        with nullcontext() if code in _NEWTON else _generator:
            if code not in _NEWTON:
                ctypes.CDLL("ucrtbase" if os.name == "nt" else None).srand(1)
            model = library.train(problem, flags)
        width = 1 if model.nr_class == 2 and code != 4 else model.nr_class
        table = copied(model.w, (model.nr_feature + (self.bias >= 0)) * width).reshape(-1, width)
        slopes = np.zeros((cells.width, width))
        slopes[: model.nr_feature] = table[: model.nr_feature]
        return LibLinearModel(
            *(coded.coding, coded.offset, coded.scale, self.svm_type),
            np.array(model.get_labels() if nominal else [], dtype=np.intp),
            slopes,
            table[-1] * self.bias if self.bias >= 0 else np.zeros(width),
            self.probability_estimates,
            self.num_decimal_places,
        )
