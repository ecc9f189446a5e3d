"""HoeffdingTree: a decision tree that sees each row once (Domingos and Hulten, 2000)."""

import numpy as np

from wekalike.classifiers.bayes.naive_bayes import NaiveBayesModel, NaiveBayesUpdateable
from wekalike.classifiers.trees.hoeffding.growing import Growth
from wekalike.classifiers.trees.hoeffding.model import HoeffdingModel, HoeffdingNode
from wekalike.classifiers.trees.hoeffding.statistics import Layout
from wekalike.core import Capabilities, Model, Updateable, option
from wekalike.data import Instances
from wekalike.data.magnitudes import refuse_huge


class HoeffdingTree(Updateable, name="weka.classifiers.trees.HoeffdingTree"):
    """Grow a tree from a stream: a leaf splits once a bound says that its best test is the best."""

    capabilities = Capabilities(weights=True, min_rows=0)

    leaf_prediction_strategy: str = option(
        "-L",
        "What a leaf predicts by. The last takes whichever has been right more often.",
        default="adaptive",
        choices={"0": "majority", "1": "naive-bayes", "2": "adaptive"},
    )
    split_criterion: str = option(
        "-S", "What ranks the splits.", default="info-gain", choices={"0": "gini", "1": "info-gain"}
    )
    split_confidence: float = option(
        "-E", "The allowed chance of a wrong split.", default=1e-7, min=1e-300, max=1
    )
    hoeffding_tie_threshold: float = option(
        "-H", "Split anyway once the bound is below this.", default=0.05
    )
    minimum_fraction_of_weight_info_gain: float = option(
        "-M", "The share of the weight that two branches need, under -S 1.", default=0.01
    )
    grace_period: float = option(
        "-G", "The weight that a leaf takes between attempts to split.", default=200.0, min=0
    )
    naive_bayes_prediction_threshold: float = option(
        "-N", "The weight since its last attempt that a leaf needs to use Bayes.", default=0.0
    )
    print_leaf_models: bool = option("-P", "Print the leaves' Bayes models.", default=False)

    def build(self, data: Instances) -> HoeffdingModel:
        classes, weights = np.empty(0, dtype=np.intp), np.zeros(data.header.num_classes)
        root = HoeffdingNode(classes, weights, bayes=self.new_bayes(data))
        return self.update(HoeffdingModel(self, (root,)), data)

    def new_bayes(self, data: Instances) -> NaiveBayesModel | None:
        """What a new leaf starts with."""
        if self.leaf_prediction_strategy == "majority":
            return None
        return NaiveBayesUpdateable().build(data.take([]))

    def update(self, model: Model, data: Instances) -> HoeffdingModel:
        assert isinstance(model, HoeffdingModel)
        refuse_huge(data, "HoeffdingTree")
        nodes, layout = list(model.nodes), Layout(data.header)
        with np.errstate(divide="ignore", invalid="ignore"):
            for block in data.labelled().blocks(1 << 22) if len(data) else ():
                Growth(self, layout, nodes, block).run()
        return HoeffdingModel(self, tuple(nodes))
