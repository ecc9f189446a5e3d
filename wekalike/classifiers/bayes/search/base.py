"""A built-in search is a strategy, written once, joined to one of two ways of scoring."""

from itertools import pairwise
from typing import Self

from wekalike.classifiers.bayes.net.estimators import SimpleEstimator
from wekalike.classifiers.bayes.net.scores import SCORES
from wekalike.classifiers.bayes.net.structure import BayesNetEstimator, SearchAlgorithm, Structure
from wekalike.classifiers.bayes.search.graph import Graph
from wekalike.classifiers.bayes.search.scorers import CV_TYPES, HeldOutScorer, NodeScorer, Scorer
from wekalike.core import option
from wekalike.core.words import Words
from wekalike.data import Header, Instances
from wekalike.errors import OptionError

LOCAL = "weka.classifiers.bayes.net.search.local"
GLOBAL = "weka.classifiers.bayes.net.search.global"


class ScoredSearch(SearchAlgorithm):
    """A strategy writes `improve`, and `LocalSearch` or `GlobalSearch` supplies `scorer`."""

    markov_blanket_classifier: bool = option(
        "-mbc", "Afterwards, add arcs until every node bears on the class.", default=False
    )

    @classmethod
    def from_words(cls, words: Words) -> Self:
        # Weka takes a score in the wrong letter case for its default, and says nothing.
        typed = dict(pairwise(words.head)).get("-S", "")
        for name in (*SCORES[1:], *CV_TYPES[1:]):
            if typed != name and typed.lower() == name.lower():
                raise OptionError(
                    f"{cls.short_name()}: Weka would ignore -S {typed} and use its default score. "
                    f"Write -S {name}, or leave it out to get Weka's figures."
                )
        return super().from_words(words)

    def scorer(self, data: Instances, estimator: BayesNetEstimator) -> Scorer:
        raise NotImplementedError

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        """Search from `graph`, which may be changed."""
        raise NotImplementedError

    def start(self, header: Header) -> Graph:
        return Graph(Structure.naive_bayes(header).parents)

    def search(self, data: Instances, estimator: BayesNetEstimator) -> Structure:
        header = data.header
        graph = self.improve(self.start(header), self.scorer(data, estimator), header)
        if self.markov_blanket_classifier:
            graph.complete_blanket(header.class_column, [len(a.labels) for a in data.attributes])
        return Structure(graph.parents)

    def to_args(self) -> list[str]:
        # Weka prints -mbc between the strategy's options and the scorer's.
        words = [word for word in super().to_args() if word != "-mbc"]
        if self.markov_blanket_classifier:
            words.insert(words.index("-S"), "-mbc")
        return words


class LocalSearch(ScoredSearch):
    """Scores each node given its parents."""

    score_type: str = option("-S", "The score of a node.", default="BAYES", choices=SCORES)

    def scorer(self, data: Instances, estimator: BayesNetEstimator) -> Scorer:
        return NodeScorer(data, self.score_type)


class GlobalSearch(ScoredSearch):
    """Scores the whole network by cross-validation on the training rows."""

    cv_type: str = option(
        "-S", "How rows are left out.", default="LOO-CV", choices=CV_TYPES, gui="CVType"
    )
    use_prob: bool = option(
        "-Q", "Score by accuracy, not by the probability of the true class.", default=True
    )

    def scorer(self, data: Instances, estimator: BayesNetEstimator) -> Scorer:
        if type(estimator).estimate is not SimpleEstimator.estimate:
            raise OptionError(
                f"A global search takes rows out of the counts, which {estimator.short_name()} "
                "does not allow. Use SimpleEstimator, or a local search."
            )
        assert isinstance(estimator, SimpleEstimator)
        return HeldOutScorer(data, self.cv_type, estimator.alpha, self.use_prob)


class LimitedSearch(ScoredSearch):
    """A strategy that limits the parents of a node, and that can start from no arcs."""

    init_as_naive_bayes: bool = option(
        "-N", "Start from no arcs, not from naive Bayes.", default=True
    )
    max_nr_of_parents: int = option(
        "-P", "Most parents of a node, the class included.", default=100000, min=0
    )

    def start(self, header: Header) -> Graph:
        return (
            super().start(header) if self.init_as_naive_bayes else Graph([()] * len(header.names))
        )
