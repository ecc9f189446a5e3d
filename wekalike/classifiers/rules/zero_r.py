"""ZeroR, the baseline that ignores every input."""

import numpy as np

from wekalike.core import Capabilities, Classifier, Model
from wekalike.data import Floats, Header, Instances
from wekalike.evaluation.protocols import class_prior
from wekalike.javacompat import java_double


class ZeroRModel(Model):
    prior: Floats

    def distribution(self, data: Instances) -> Floats:
        return np.tile(self.prior, (len(data), 1))

    def describe(self, header: Header) -> str:
        target = header.class_attribute
        value = (
            target.labels[self.prior.argmax()] if target.is_nominal else java_double(self.prior[0])
        )
        return f"ZeroR predicts class value: {value}"


class ZeroR(Classifier, name="weka.classifiers.rules.ZeroR"):
    """Predict the commonest class, or the mean of a numeric one."""

    capabilities = Capabilities.everything(no_class=False, unlabelled=False)

    def build(self, data: Instances) -> ZeroRModel:
        return ZeroRModel(class_prior(data))
