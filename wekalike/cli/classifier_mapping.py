"""InputMappedClassifier on the command line, where files need not fit the model's header."""

from dataclasses import replace

from wekalike.classifiers.misc.input_mapped import (
    InputMappedClassifier,
    InputMappedModel,
    mapping_text,
)
from wekalike.cli.classifier_options import General
from wekalike.cli.classifier_run import Run
from wekalike.core import Classifier
from wekalike.data import Header, Instances
from wekalike.io.files import read


class MappedRun(Run):
    """A run that maps each file by name, and remembers the header that it came with."""

    scheme: InputMappedClassifier

    def __init__(self, scheme_class: type[Classifier], args: list[str], general: General) -> None:
        super().__init__(scheme_class, args, general)
        self.incoming: dict[str, Header] = {}
        if general.load:
            if isinstance(model := self.fitted.model, InputMappedModel):
                self.fitted = replace(self.fitted, model=replace(model, shows_mapping=False))
            else:
                # A plain model given with -l is taken as if it came with -L.
                self.scheme = InputMappedClassifier()
        elif self.scheme.loaded and general.train:
            self.train = self._fitting(general.train, self.scheme.loaded.header)

    def _fitting(self, path: str, header: Header) -> Instances:
        data = read(path, None)
        self.incoming[path] = data.header
        return self.scheme.mapped(data, header)

    def print_preamble(self) -> None:
        """Weka prints the matches ahead of its report, whenever a model meets a new header."""
        general, header = self.general, self.header
        if general.graph:
            return
        listing = general.listing() is not None
        met = None if general.no_model or general.load or listing else header
        tests_training = (
            self.mode == "training data" if listing else not general.no_training_figures
        )
        if general.train and (general.load or self.scheme.loaded):
            self._print_mapping(self.incoming[general.train])
        elif met is None and general.train and tests_training:
            self._print_mapping(met := header)
        if general.test:
            if met is None or met.difference(self.incoming[general.test]):
                self._print_mapping(self.incoming[general.test])
        elif self.mode != "training data":
            for _ in range(1 if self.mode == "test split" else general.fold_count):
                self._print_mapping(header)

    def _print_mapping(self, incoming: Header) -> None:
        matching = self.scheme.matching(self.header, incoming)
        for j, source in matching.sources.items():
            ours, theirs = self.header.attributes[j], incoming.attributes[source]
            if ours.is_nominal and len(ours.labels) != len(theirs.labels):
                print(
                    f"[InputMappedClassifier] Warning: incoming nominal attribute {theirs.name} "
                    f"does not have the same number of values as model attribute {ours.name}"
                )
        if not self.scheme.suppress_mapping_report:
            print(mapping_text(matching))
