"""SerializedClassifier: a saved model in the place of a classifier."""

import os
from functools import cached_property

from wekalike.core import Capabilities, Classifier, Fitted, WrapperModel, option
from wekalike.data import Floats, Header, Instances
from wekalike.errors import DataError, OptionError

_ALWAYS = {"no_class": False, "weights": False, "row_independent": False}


class SerializedModel(WrapperModel):
    source: str

    def distribution(self, data: Instances) -> Floats:
        return self.member.distribution(data)

    def describe(self, header: Header) -> str:
        return f"SerializedClassifier\n{'=' * 20}\n\nFile: {self.source}\n\n{self.member}"


class SerializedClassifier(Classifier, name="weka.classifiers.misc.SerializedClassifier"):
    """Predict with a model that was saved with -d. Nothing is learnt from the training rows.

    It puts a finished model into a Vote or an experiment. Rows that the model was trained on
    make any estimate of its accuracy too good.
    """

    capabilities = Capabilities.everything(**_ALWAYS)

    model_file: str | None = option("-model", "The saved model.", default=None, file="read")

    @cached_property
    def loaded(self) -> Fitted:
        """The model that `-model` names."""
        if not self.model_file:
            raise OptionError("SerializedClassifier needs a saved model. Name one with -model.")
        from wekalike.core.modelfile import load

        return load(os.path.expandvars(self.model_file))

    def supports(self) -> Capabilities:
        """What the model's own training data had."""
        if not self.model_file:
            return self.capabilities
        header = self.loaded.header
        types = {header.attributes[j].type for j in header.inputs}
        nominal = header.class_attribute.is_nominal
        handled = {each: each in types for each in ("date", "string", "relational")}
        return Capabilities.everything(
            **handled, nominal_class=nominal, numeric_class=not nominal, **_ALWAYS
        )

    def check(self, data: Instances) -> None:
        super().check(data.with_weights(None))

    def build(self, data: Instances) -> SerializedModel:
        member = self.loaded
        member.aligned(data.take([]))
        ours, theirs = data.header.class_attribute, member.header.class_attribute
        if (ours.name, ours.labels) != (theirs.name, theirs.labels):
            raise DataError(
                f"The model in {self.model_file} predicts '{theirs.name}', but the class here is "
                f"'{ours.name}'. Choose that class with -c."
            )
        return SerializedModel(member, str(self.model_file))
