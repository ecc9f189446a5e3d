"""MultiBoostAB: AdaBoostM1 that starts afresh from random weights after each sub-committee."""

from collections.abc import Iterator

from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.meta.ada_boost import AdaBoostM1, AdaBoostModel
from wekalike.core import Model, option
from wekalike.data import Floats, Header, Instances
from wekalike.errors import OptionError
from wekalike.javacompat import Random, log


class MultiBoostModel(AdaBoostModel):
    def describe(self, header: Header) -> str:
        return super().describe(header).replace("AdaBoostM1", "MultiBoostAB", 1)


class MultiBoostAB(AdaBoostM1, AddOn, name="weka.classifiers.meta.MultiBoostAB"):
    """Boost in several sub-committees, each of which starts from new random weights.

    That joins boosting's low bias to bagging's low variance.
    See Webb, MultiBoosting: A Technique for Combining Boosting and Wagging (2000).
    """

    flag_order = ("-C", *AdaBoostM1.flag_order)

    num_sub_cmtys: int = option("-C", "The number of sub-committees.", default=3, min=1)

    def validate(self) -> None:
        if self.num_sub_cmtys > self.num_iterations:
            raise OptionError(
                f"MultiBoostAB: {self.num_iterations} members cannot make {self.num_sub_cmtys} "
                "sub-committees. Raise -I or lower -C."
            )

    def build(self, data: Instances) -> Model:
        model = super().build(data)
        if not isinstance(model, AdaBoostModel):
            return model
        return MultiBoostModel(model.models, model.votes)

    def restarts(self, rows: int) -> Iterator[Floats | None]:
        random = Random(self.seed)
        while True:
            yield from [None] * (self.num_iterations // self.num_sub_cmtys - 1)
            yield -log(random.doubles(rows) * 9999 / 10000)
