"""InputMappedClassifier: a model for test data whose header differs from the training data's."""

import os
from functools import cached_property

from wekalike.core import Capabilities, Classifier, Fitted, WrapperModel, nested, option
from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.data.matching import Matching
from wekalike.errors import DataError, first_few, warn


class InputMappedModel(WrapperModel):
    """`mapper` is set for a loaded model, whose attributes a scheme around it does not know."""

    source: str | None
    shows_mapping: bool
    mapper: "InputMappedClassifier | None" = None

    def distribution(self, data: Instances) -> Floats:
        return super().distribution(self._mapped(data))

    def predict(self, data: Instances) -> Floats:
        return self.member.model.predict(self._mapped(data))

    def _mapped(self, data: Instances) -> Instances:
        if self.mapper is None:
            return data
        wanted = self.member.header
        if data.header.class_attribute.labels != wanted.class_attribute.labels:
            raise DataError(
                f"Inside another scheme, the model in {self.source} needs the class "
                f"'{wanted.class_attribute.name}' with its own labels, in their order. "
                "Use InputMappedClassifier by itself, or train the model again."
            )
        return self.mapper.mapped(data, wanted)

    def describe(self, header: Header) -> str:
        source = f"Model sourced from: {self.source}\n\n" if self.source else ""
        mapping = f"\n{mapping_text(Matching(header, header))}" if self.shows_mapping else ""
        return f"InputMappedClassifier:\n\n{source}{self.member}{mapping}"

    def measures(self) -> dict[str, float]:
        return self.member.model.measures()


class MappedFitted(Fitted):
    """A fitted InputMappedClassifier, which takes data with any header."""

    scheme: "InputMappedClassifier"

    def aligned(self, data: Instances) -> Instances:
        return self.scheme.mapped(data, self.header)


class InputMappedClassifier(Classifier, name="weka.classifiers.misc.InputMappedClassifier"):
    """Match the attributes and labels of test data to those of the training data by name.

    An attribute that is absent or of another type is taken as missing, and so is a new label.
    """

    capabilities = Capabilities.everything(no_class=False)
    maps_inputs = True

    ignore_case_for_names: bool = option(
        "-I", "Ignore letter case in attribute names.", default=False
    )
    suppress_mapping_report: bool = option("-M", "Do not print the matches.", default=False)
    trim: bool = option("-trim", "Ignore spaces around attribute names.", default=False)
    model_path: str | None = option(
        "-L", "Use this model, saved with -d, in place of training -W.", default=None, file="read"
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.rules.ZeroR", style="tail"
    )

    def validate(self) -> None:
        if self.model_path and self.classifier.short_name() != "ZeroR":
            warn("InputMappedClassifier uses the model that -L names, and does not train -W.")

    @cached_property
    def loaded(self) -> Fitted | None:
        """The model that `-L` names."""
        if not self.model_path:
            return None
        from wekalike.core.modelfile import load

        return load(os.path.expandvars(self.model_path))

    def supports(self) -> Capabilities:
        return self.capabilities if self.model_path else super().supports()

    def fit(self, data: Instances) -> MappedFitted:
        model = self.build(data if self.model_path else self.admit(data))
        return MappedFitted(self, model.member.header, model)

    def build(self, data: Instances) -> InputMappedModel:
        member = self.loaded or self.classifier.fit(data)
        mapper = self if self.model_path else None
        return InputMappedModel(member, self.model_path, not self.suppress_mapping_report, mapper)

    def matching(self, wanted: Header, incoming: Header) -> Matching:
        return Matching(wanted, incoming, self.ignore_case_for_names, self.trim, exact_labels=True)

    def mapped(self, data: Instances, wanted: Header) -> Instances:
        """The data with the attributes of `wanted`. Whatever is lost on the way is warned of."""
        if wanted.difference(data.header) is None:
            return data.with_class(wanted.class_index)
        matching = self.matching(wanted, data.header)
        if absent := [name for j, name in enumerate(wanted.names) if j not in matching.sources]:
            warn(f"No attribute of the same name and type, so taken as missing: {_few(absent)}.")
        for name, labels in matching.unknown_labels(data).items():
            warn(f"Labels of '{name}' that the model lacks, so taken as missing: {_few(labels)}.")
        return matching.apply(data)


def _few(names: list[str]) -> str:
    return first_few([f"'{name}'" for name in names], 5)


def mapping_text(matching: Matching) -> str:
    """Weka's table of the matches."""
    wanted = [_typed_name(attribute) for attribute in matching.wanted.attributes]
    width = max(len("Model attributes"), *(len(a.name) + 12 for a in matching.wanted.attributes))
    lines = ["Attribute mappings:", ""]
    lines.append(f"{'Model attributes':{width}}\t    Incoming attributes")
    lines.append(f"{'-' * width}\t    {'-' * 16}")
    for j, source in enumerate(matching.namesakes):
        if source is None:
            match = "- missing (no match)"
        elif j in matching.sources:
            match = f"{source + 1} {_typed_name(matching.incoming.attributes[source])}"
        else:
            match = f"{source + 1} missing (type mis-match)"
        lines.append(f"{wanted[j]:{width}}\t--> {match}")
    return "\n".join(lines) + "\n"


def _typed_name(attribute: Attribute) -> str:
    return f"({'numeric' if attribute.is_numeric else attribute.type}) {attribute.name}"
