"""ScikitLearnClassifier: a scikit-learn estimator in a Weka command line or an experiment."""

import ast
import importlib
import io
import threading
import zipfile
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from wekalike import limits
from wekalike._imports import require
from wekalike.core import (
    Capabilities,
    Classifier,
    Filter,
    FittedFilter,
    Model,
    Seeded,
    option,
    parse,
)
from wekalike.data import Floats, Header, Instances, SparseCells
from wekalike.errors import DataError, ModelFileError, OptionError, did_you_mean
from wekalike.interop.arrays import to_csr

# Besides what skops trusts by itself. These hold arrays and call nothing that a file names.
_TRUSTED = {
    "sklearn.tree._tree.Tree",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.neighbors._kd_tree.KDTree",
    "sklearn.metrics._dist_metrics.EuclideanDistance64",
    "sklearn.metrics._dist_metrics.ManhattanDistance64",
    "sklearn.neural_network._stochastic_optimizers.AdamOptimizer",
    "sklearn.neural_network._stochastic_optimizers.SGDOptimizer",
    "sklearn.calibration._CalibratedClassifier",
    "sklearn.calibration._SigmoidCalibration",
    "sklearn.utils._bunch.Bunch",
    "sklearn.metrics._scorer._PassthroughScorer",
    "sklearn.model_selection._split.KFold",
    "sklearn.model_selection._split.StratifiedKFold",
}
# Two threads that import scikit-learn's packages at once can meet one that is half made.
_IMPORTING = threading.Lock()


def _unpacked_size(packed: bytes, before: int) -> int:
    """Hold a zip to the limit of model files. skops puts sparse arrays in zips inside its own."""
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        total = before + sum(member.file_size for member in archive.infolist())
        limits.MODEL_BYTES.check(total, "The model's estimator")
        for member in archive.infolist():
            # Other methods unpack without a bound, whatever size is stated.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ModelFileError("The model's estimator is packed by an unknown method.")
            with archive.open(member) as stream:
                if stream.read(2) == b"PK":
                    total = _unpacked_size(archive.read(member), total)
    return total


class ScikitLearnModel(Model):
    """`estimator` is the fitted object, or in a model file the bytes that skops makes of it."""

    preparation: FittedFilter
    estimator: Any

    def __post_init__(self) -> None:
        if isinstance(self.estimator, np.ndarray):
            _unpacked_size(self.estimator.tobytes(), 0)

    @cached_property
    def unpacked(self) -> Any:
        if not isinstance(self.estimator, np.ndarray):
            return self.estimator
        skops = require("skops.io", "sklearn")
        try:
            return skops.loads(self.estimator.tobytes(), trusted=sorted(_TRUSTED))
        except Exception as error:
            raise ModelFileError(
                f"The model's estimator cannot be loaded safely: {error}"
            ) from error

    def for_saving(self) -> Self:
        skops = require("skops.io", "sklearn")
        packed = skops.dumps(self.unpacked)
        if untrusted := set(skops.get_untrusted_types(data=packed)) - _TRUSTED:
            raise ModelFileError(
                f"This estimator cannot be saved, because loading {min(untrusted)} could run "
                "code. Choose another, or fit and pickle it in Python."
            )
        return replace(self, estimator=np.frombuffer(packed, dtype=np.uint8))

    def distribution(self, data: Instances) -> Floats:
        estimator, result = self.unpacked, np.zeros((len(data), data.header.num_classes))
        if not len(data):
            return result
        x = _matrix(self.preparation.apply(data), estimator)
        if not data.header.class_attribute.is_nominal:
            result[:, 0] = estimator.predict(x)
        elif hasattr(estimator, "predict_proba"):
            result[:, estimator.classes_] = estimator.predict_proba(x)
        else:
            result[np.arange(len(data)), estimator.predict(x)] = 1
        return result

    def describe(self, header: Header) -> str:
        return f"scikit-learn: {self.unpacked!r}"


class ScikitLearnClassifier(
    Seeded, Classifier, name="weka.classifiers.sklearn.ScikitLearnClassifier"
):
    """Use any scikit-learn classifier or regressor. Needs the extra wekalike[sklearn].

    Missing values are filled in and nominal attributes become 0/1 columns. The seed is the
    estimator's random_state, unless the parameters give one.
    """

    capabilities = Capabilities(numeric_class=True, weights=True)

    learner: str = option(
        "-learner",
        "A class of scikit-learn, or the dotted path of another library's estimator.",
        default="DecisionTreeClassifier",
    )
    parameters: str = option(
        "-parameters",
        "Its arguments, as in \"max_depth=3, criterion='entropy'\": literals and estimators.",
        default="",
        always=False,
        gui="learnerOpts",
    )

    def build(self, data: Instances) -> ScikitLearnModel:
        estimator, nominal = self._estimator(), data.header.class_attribute.is_nominal
        from sklearn.base import is_classifier
        from sklearn.utils.validation import has_fit_parameter

        if is_classifier(estimator) != nominal:
            kind = "nominal" if nominal else "numeric"
            raise DataError(
                f"{self.learner} cannot predict a {kind} class. Choose another -learner."
            )
        weights = {} if data.has_equal_weights else {"sample_weight": np.array(data.weights)}
        if weights and not has_fit_parameter(estimator, "sample_weight"):
            raise DataError(f"{self.learner} cannot handle row weights. Resample the data first.")
        steps = "MultiFilter -F ReplaceMissingValues -F unsupervised.attribute.NominalToBinary"
        preparation, rows = parse(steps, Filter).fit(data)
        y = np.array(rows.class_codes if nominal else rows.class_values)
        try:
            return ScikitLearnModel(
                preparation, estimator.fit(_matrix(rows, estimator), y, **weights)
            )
        except (ValueError, TypeError) as error:
            raise DataError(f"{self.learner} cannot be fitted: {error}") from error

    def _estimator(self) -> Any:
        try:
            call = ast.parse(f"{self.learner}({self.parameters})", mode="eval").body
            with _IMPORTING:
                estimator = _built(call)
        except (SyntaxError, ValueError, TypeError, RecursionError) as error:
            if isinstance(error, OptionError):
                raise
            raise OptionError(
                f"Cannot make {self.learner}({self.parameters}): {error}. "
                "Write -parameters as name=value pairs, with text in single quotes."
            ) from None
        unseeded = (
            k for k, v in estimator.get_params().items() if k.endswith("random_state") and v is None
        )
        return estimator.set_params(**dict.fromkeys(unseeded, self.seed % 2**32))


def _built(node: ast.expr) -> Any:
    """The value of an expression that holds only literals, lists and calls of estimator classes."""
    if isinstance(node, ast.List | ast.Tuple):
        items = [_built(item) for item in node.elts]
        return items if isinstance(node, ast.List) else tuple(items)
    if not isinstance(node, ast.Call):
        return ast.literal_eval(node)
    keywords = {str(keyword.arg): _built(keyword.value) for keyword in node.keywords}
    return _estimator_class(ast.unparse(node.func))(*map(_built, node.args), **keywords)


@cache
def _own_estimators() -> dict[str, type]:
    return dict(require("sklearn.utils", "sklearn").all_estimators())


@cache
def _estimator_class(name: str) -> Any:
    base = require("sklearn.base", "sklearn").BaseEstimator
    module, _, short = name.rpartition(".")
    known = {} if module else _own_estimators()
    try:
        found = getattr(importlib.import_module(module), short, None) if module else known.get(name)
    except ImportError as error:
        raise OptionError(f"Cannot import the estimator {name}: {error}.") from error
    if not (isinstance(found, type) and issubclass(found, base)):
        raise OptionError(f"{name} is not a scikit-learn estimator.{did_you_mean(name, known)}")
    return found


def _matrix(data: Instances, estimator: Any) -> Any:
    from sklearn.utils import get_tags

    inputs = data.without_class()
    cells = inputs.cells
    if isinstance(cells, SparseCells) and get_tags(estimator).input_tags.sparse:
        return to_csr(cells)
    return np.array(inputs.values, order="C")
