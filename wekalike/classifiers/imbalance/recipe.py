"""Classifiers that are a name for a composition of other schemes."""

from wekalike.core import Capabilities, Classifier, Model
from wekalike.data import Instances


class Recipe(Classifier):
    """Builds the scheme that `composition` returns, and shows it in its help."""

    capabilities = Capabilities(weights=True)

    def composition(self) -> Classifier:
        raise NotImplementedError(f"{type(self).__name__} must define composition()")

    @classmethod
    def help_text(cls) -> str:
        lead = "With its default options it is this composition:"
        return f"{super().help_text()}\n\n{lead}\n\n    {cls().composition()}"

    def supports(self) -> Capabilities:
        return self.composition().supports()

    def build(self, data: Instances) -> Model:
        return self.composition().fit(data).model
