"""The result of a classifier that maps its inputs, so that files need not fit its header."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from wekalike.classifiers.misc.input_mapped import (
    InputMappedClassifier,
    InputMappedModel,
    mapping_text,
)
from wekalike.data import Header, Instances
from wekalike.runs.classify_result import ClassifyResult
from wekalike.runs.data_files import Source, read_input

if TYPE_CHECKING:
    from wekalike.runs.classify import ClassifyRun


class MappedResult(ClassifyResult):
    """Maps each file by name, and remembers the header that it came with."""

    scheme: InputMappedClassifier

    def __init__(self, run: "ClassifyRun") -> None:
        self._incoming: dict[int, Header] = {}
        super().__init__(run)
        if run.load is not None:
            if isinstance(model := self.fitted.model, InputMappedModel):
                self.fitted = replace(self.fitted, model=replace(model, shows_mapping=False))
        elif self.scheme.loaded and run.train is not None:
            self.train = self._fitting(run.train, self.scheme.loaded.header)

    def _update(self) -> None:
        if not self.scheme.maps_inputs:
            # A plain model given with -l is taken as if it came with -L.
            self.scheme = InputMappedClassifier()
        super()._update()

    def _fitting(self, source: Source, header: Header) -> Instances:
        data = read_input(source)
        self._incoming[id(source)] = data.header
        return self.scheme.mapped(data, header)

    def preamble(self) -> Iterator[str]:
        """Weka prints the matches ahead of its report, whenever a model meets a new header."""
        run, header = self.run, self.header
        if run.graph:
            return
        listing, loads, trains = (
            run.listing() is not None,
            run.load is not None,
            run.train is not None,
        )
        met = None if run.no_model or loads or listing else header
        tests_training = self.mode == "training data" if listing else not run.no_training_figures
        if trains and (loads or self.scheme.loaded):
            yield from self._mapping(self._incoming[id(run.train)])
        elif met is None and trains and tests_training:
            yield from self._mapping(met := header)
        if run.test is not None:
            if met is None or met.difference(self._incoming[id(run.test)]):
                yield from self._mapping(self._incoming[id(run.test)])
        elif self.mode != "training data":
            for _ in range(1 if self.mode == "test split" else run.fold_count):
                yield from self._mapping(header)

    def _mapping(self, incoming: Header) -> Iterator[str]:
        matching = self.scheme.matching(self.header, incoming)
        for j, source in matching.sources.items():
            ours, theirs = self.header.attributes[j], incoming.attributes[source]
            if ours.is_nominal and len(ours.labels) != len(theirs.labels):
                yield (
                    f"[InputMappedClassifier] Warning: incoming nominal attribute {theirs.name} "
                    f"does not have the same number of values as model attribute {ours.name}\n"
                )
        if not self.scheme.suppress_mapping_report:
            yield f"{mapping_text(matching)}\n"
