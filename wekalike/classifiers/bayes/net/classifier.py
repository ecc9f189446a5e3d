"""BayesNet: make the data nominal, search for arcs, and fill the tables."""

import math

import numpy as np

from wekalike.classifiers.bayes.net.counts import check_table_size
from wekalike.classifiers.bayes.net.model import BayesNetModel
from wekalike.classifiers.bayes.net.structure import (
    BayesNetEstimator,
    Network,
    SearchAlgorithm,
    Structure,
)
from wekalike.core import Capabilities, Classifier, Transform, nested, option
from wekalike.data import Header, Instances
from wekalike.errors import DataError, WekalikeError
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.filters.attribute.supervised_discretize import SupervisedDiscretize

# Networks on one data set share its nominal copy. A larger copy is not worth keeping in memory.
_MOST_SHARED_CELLS = 1 << 21


class BayesNet(Classifier, name="weka.classifiers.bayes.BayesNet"):
    """Learn a Bayesian network over all attributes, and predict the class from it.

    Numbers are first cut into bins by the class, and missing values get the commonest label.
    """

    capabilities = Capabilities(date=False, weights=True, min_rows=0)
    flag_order = (
        "-output-debug-info",
        "-do-not-check-capabilities",
        "-num-decimal-places",
        "-batch-size",
    )

    use_ad_tree: bool = option(
        "-D", "Changes one line of the printed model, and no result.", default=True, gui="useADTree"
    )
    bif_file: str | None = option(
        "-B",
        "An XML BIF file to compare the printed model with.",
        default=None,
        gui="BIFFile",
        file="read",
    )
    search_algorithm: SearchAlgorithm = nested(
        "-Q",
        "The search for arcs. Its options follow '--'.",
        default="weka.classifiers.bayes.net.search.local.K2 -P 1",
        style="tail",
        until="-E",
    )
    estimator: BayesNetEstimator = nested(
        "-E",
        "The estimator of the tables. Its options follow another '--'.",
        default="weka.classifiers.bayes.net.estimate.SimpleEstimator",
        style="tail",
    )

    def to_args(self) -> list[str]:
        """Weka prints the last `--` even for an estimator that has no option to show."""
        return super().to_args() + ["--"] * (not self.estimator.to_args())

    def build(self, data: Instances) -> BayesNetModel:
        shared = len(data) * len(data.attributes) <= _MOST_SHARED_CELLS
        filters, nominal = data.derived(_made_nominal) if shared else _made_nominal(data)
        reference = self._reference(data.header)
        structure = self.search_algorithm.search(nominal, self.estimator)
        self._check(nominal.header, structure)
        estimates = self.estimator.estimate(nominal, structure)
        counts = tuple(np.ascontiguousarray(table, dtype=float) for table in estimates)
        return BayesNetModel(
            filters,
            nominal.header,
            structure,
            counts,
            prior_counts=self.estimator.prior_counts(nominal.header),
            training_rows=len(data),
            use_ad_tree=self.use_ad_tree,
            totals=self.estimator.row_totals(nominal, structure),
            reference=reference,
            multinomial=self.estimator.multinomial,
        )

    def _reference(self, header: Header) -> Network | None:
        if not self.bif_file:
            return None
        from wekalike.classifiers.bayes.net.bif import read_bif

        return read_bif(self.bif_file, header.names)

    def _check(self, header: Header, structure: Structure) -> None:
        sizes = [len(attribute.labels) for attribute in header.attributes]
        if not isinstance(structure, Structure) or len(structure.parents) != len(sizes):
            raise WekalikeError(
                f"{self.search_algorithm.short_name()} must return a Structure with the parents "
                f"of all {len(sizes)} attributes. That is a fault in the search."
            )
        families = enumerate(structure.parents)
        cells = [math.prod(sizes[each] for each in (node, *parents)) for node, parents in families]
        largest = cells.index(max(cells))
        check_table_size(header, largest, structure.parents[largest], sum(cells))


def _made_nominal(data: Instances) -> tuple[tuple[Transform, ...], Instances]:
    """The data in bins and with no missing value, and the filters that make it so."""
    transforms = []
    if any(attribute.is_numeric for attribute in data.attributes):
        try:
            fitted, data = SupervisedDiscretize().fit(data)
        except DataError:
            # Two bins have one label to six decimals, and BayesNet has no -precision to raise.
            fitted, data = SupervisedDiscretize(use_bin_numbers=True).fit(data)
        transforms.append(fitted.transform)
    fitted, data = ReplaceMissingValues().fit(data)
    return (*transforms, fitted.transform), data
