"""The threshold-tuned Bayesian networks of Thai-Nghe, Do and Schmidt-Thieme (2010)."""

from dataclasses import replace
from functools import cache
from typing import ClassVar

from wekalike.classifiers.imbalance.recipe import Recipe
from wekalike.classifiers.imbalance.threshold import ThresholdSelector, tunable
from wekalike.classifiers.meta.vote import Vote
from wekalike.core import Capabilities, Classifier, Model, Seeded, option, parse
from wekalike.data import Instances


@cache
def network(search_options: str) -> Classifier:
    """A BayesNet that K2 finds with these options."""
    search = f"weka.classifiers.bayes.net.search.local.K2 -- {search_options} -S BAYES"
    return parse(f"weka.classifiers.bayes.BayesNet -D -Q {search}", Classifier)


class _TunedNetworks(Seeded, Recipe):
    searches: ClassVar[tuple[str, ...]]

    num_x_val_folds: int = option("-X", "Folds that tune the threshold.", default=5, min=2)
    metric: str | None = option(
        "--metric", "Tune this measure in place of F1.", default=None, convert=tunable
    )
    positive: str | None = option(
        "--positive", "The class to tune for; the rarest if not given.", default=None
    )

    def composition(self) -> Classifier:
        networks = tuple(map(network, self.searches))
        return ThresholdSelector(
            designated_class=3 if self.positive is None else 5,
            positive=self.positive,
            num_x_val_folds=self.num_x_val_folds,
            evaluation_mode=0,
            metric=self.metric,
            seed=self.seed,
            classifier=networks[0] if len(networks) == 1 else Vote(classifiers=networks),
        )

    def supports(self) -> Capabilities:
        return replace(super().supports(), multiclass=True)

    def build(self, data: Instances) -> Model:
        if data.header.num_classes > 2 and self.positive is None:
            return self.replace(positive="minority").build(data)
        return super().build(data)


class BNOpt(_TunedNetworks, name="wekalike.classifiers.BNOpt"):
    """Naive Bayes on discretised data, with its threshold tuned for the rarest class's F1."""

    searches = ("-P 1",)


class MBOpt(_TunedNetworks, name="wekalike.classifiers.MBOpt"):
    """A Markov blanket network, with its threshold tuned for the rarest class's F1."""

    searches = ("-P 4 -N -mbc",)


class TANOpt(_TunedNetworks, name="wekalike.classifiers.TANOpt"):
    """A network of two parents a node, with its threshold tuned for the rarest class's F1."""

    searches = ("-P 2",)


class BANOpt(_TunedNetworks, name="wekalike.classifiers.BANOpt"):
    """A network of three parents a node, with its threshold tuned for the rarest class's F1."""

    searches = ("-P 3",)


class EnsBNOpt(_TunedNetworks, name="wekalike.classifiers.EnsBNOpt"):
    """The average of four Bayesian networks, with one threshold tuned for the rarest class's F1."""

    searches = BNOpt.searches + MBOpt.searches + TANOpt.searches + BANOpt.searches
