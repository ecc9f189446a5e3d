"""Networks whose arcs are given, not searched for."""

from wekalike.classifiers.bayes.net.structure import BayesNetEstimator, SearchAlgorithm, Structure
from wekalike.core import option
from wekalike.data import Instances
from wekalike.errors import OptionError

_PACKAGE = "weka.classifiers.bayes.net.search.fixed"


class FixedNaiveBayes(SearchAlgorithm, name=f"{_PACKAGE}.NaiveBayes"):
    """Make the class the only parent of every other attribute."""

    def search(self, data: Instances, estimator: BayesNetEstimator) -> Structure:
        return Structure.naive_bayes(data.header)


class FromFile(SearchAlgorithm, name=f"{_PACKAGE}.FromFile"):
    """Take the arcs from an XML BIF file, by the attributes' names. The tables are learned."""

    bif_file: str | None = option(
        "-B", "The XML BIF file.", default=None, gui="BIFFile", file="read"
    )

    def search(self, data: Instances, estimator: BayesNetEstimator) -> Structure:
        from wekalike.classifiers.bayes.net.bif import read_bif

        if not self.bif_file:
            raise OptionError("FromFile needs a network. Write: -Q FromFile -- -B FILE.xml")
        return read_bif(self.bif_file, data.header.names).structure
