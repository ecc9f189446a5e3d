"""OrdinalClassClassifier: ordered classes, from the chances of lying above each."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.meta.multi_class import SplitModel, UnsplitModel
from wekalike.classifiers.meta.two_class import Problem
from wekalike.core import Capabilities, Classifier, Model, nested
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Instances
from wekalike.evaluation.protocols import class_prior


class OrdinalModel(SplitModel):
    def scores(self, chances: list[Floats]) -> Floats:
        above = np.column_stack([chance[:, 1] for chance in chances])
        between = np.maximum(above[:, :-1] - above[:, 1:], 0)
        return np.column_stack([chances[0][:, 0], between, above[:, -1]])


class OrdinalClassClassifier(AddOn, name="weka.classifiers.meta.OrdinalClassClassifier"):
    """Take the class's labels as ordered, and learn for each whether a row lies above it.

    See Frank and Hall, A Simple Approach to Ordinal Classification (2001).
    """

    capabilities = Capabilities.everything(
        no_class=False, numeric_class=False, unlabelled=False, weights=False
    )

    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.J48", style="tail"
    )

    def supports(self) -> Capabilities:
        return replace(super().supports(), multiclass=True)

    def build(self, data: Instances) -> Model:
        header, title = data.header, "OrdinalClassClassifier"
        if header.num_classes <= 2:
            return UnsplitModel(self.classifier.fit(data), title)
        problems = tuple(
            Problem.against_rest(header, f"{first}-last")
            for first in range(2, header.num_classes + 1)
        )
        members = parallel_map(lambda problem: self.classifier.fit(problem.rows(data)), problems)
        return OrdinalModel(title, problems, tuple(members), class_prior(data))
