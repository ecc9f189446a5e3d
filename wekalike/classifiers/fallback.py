"""What a scheme builds when the class is the only attribute."""

from wekalike.classifiers.rules.zero_r import ZeroRModel
from wekalike.core import Classifier
from wekalike.data import Floats, Header, Instances
from wekalike.errors import warn
from wekalike.evaluation.protocols import class_prior


class NoInputsModel(ZeroRModel):
    prior: Floats
    notice: str

    def describe(self, header: Header) -> str:
        return f"{self.notice}\n\n{super().describe(header)}"


def without_inputs(scheme: Classifier, data: Instances, notice: str = "") -> NoInputsModel:
    name = scheme.short_name()
    warn(f"{name} has no attribute but the class to learn from, so it predicts as ZeroR does.")
    return zero_r_for(scheme, data, notice)


def zero_r_for(scheme: Classifier, data: Instances, notice: str = "") -> NoInputsModel:
    name = scheme.short_name()
    usual = f"{name}\n{'=' * len(name)}\n\nWarning: No model could be built, "
    return NoInputsModel(class_prior(data), notice or f"{usual}hence ZeroR model is used:")
