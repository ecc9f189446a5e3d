"""What SMO, SMOreg and GaussianProcesses share: a kernel, and the rows' way to it."""

from wekalike.classifiers.functions.inputs import InputCoding, refuse_unfillable
from wekalike.classifiers.functions.kernels import PACKAGE, Kernel
from wekalike.core import Capabilities, Classifier, Filter, nested, option
from wekalike.data import Instances
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import refuse_many_labels
from wekalike.errors import DataError
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.filters.attribute.scaling import Normalize, Standardize


class KernelLearner(Classifier):
    """A classifier that sees its rows only through a kernel."""

    filter_type: str = option(
        "-N",
        "How the attributes are scaled.",
        default="normalize",
        choices={"0": "normalize", "1": "standardize", "2": "none"},
    )
    kernel: Kernel = nested("-K", "The kernel.", default=f"{PACKAGE}.PolyKernel")

    @property
    def scaling(self) -> str:
        """The word for the scaled attributes in a printed model, if there is one."""
        return "" if self.filter_type == "none" else f"{self.filter_type}d"

    def supports(self) -> Capabilities:
        return self.kernel.narrowed(self.capabilities)

    def cleaners(self) -> list[Filter]:
        return [ReplaceMissingValues(), NominalToBinary()]

    def coded(self, data: Instances) -> tuple[InputCoding, Instances]:
        """The rows as the kernel takes them. A numeric class is scaled with them."""
        refuse_huge(data, self.short_name())
        refuse_unfillable(data, self.short_name())
        if self.filter_type == "standardize":
            refuse_many_labels(data, self.short_name(), paired=False)
        scaler = {"normalize": Normalize, "standardize": Standardize}.get(self.filter_type)
        scalers: list[Filter] = [scaler(ignore_class=True)] if scaler else []
        return self.kernel.coded(data, self.cleaners(), scalers)


class KernelRegressor(KernelLearner):
    """A kernel learner of a numeric class."""

    capabilities = Capabilities(date=False, nominal_class=False, numeric_class=True, weights=True)


def weighty_rows(data: Instances, scheme: str) -> Instances:
    """The rows whose weight is above 0."""
    kept = data.weights > 0
    if not kept.any():
        raise DataError(f"{scheme} needs a training row whose weight is above 0.")
    return data if kept.all() else data.take(kept)
