"""RankSearch: Hall and Holmes's (2003) search along a ranking."""

import math

from wekalike.attribute_selection.base import (
    AttributeEvaluator,
    AttributeSearch,
    Evaluator,
    Scorer,
    SearchResult,
    Subset,
)
from wekalike.attribute_selection.searches import GreedyStepwise, Ranker
from wekalike.core import nested, option
from wekalike.data import Header, Instances
from wekalike.errors import OptionError
from wekalike.javacompat import fixed


class RankSearch(AttributeSearch, name="weka.attributeSelection.RankSearch"):
    """Rank the attributes, and choose the best among the first, the first two, and so on."""

    step_size: int = option("-S", "The attributes to add at each step.", default=1, min=1)
    start_point: int = option("-R", "The steps of one attribute to skip.", default=0, min=0)
    attribute_evaluator: Evaluator = nested(
        "-A",
        "What ranks the attributes. One that judges subsets ranks them by forward selection.",
        default="weka.attributeSelection.GainRatioAttributeEval",
        style="tail",
    )

    def to_args(self) -> list[str]:
        args = super().to_args()
        return args if "--" in args else [*args, "--"]

    def search_in(self, data: Instances, scorer: Scorer, header: Header) -> SearchResult:
        judge = self.attribute_evaluator
        single = isinstance(judge, AttributeEvaluator)
        ranked = judge.fit(data, Ranker() if single else GreedyStepwise(generate_ranking=True))
        if ranked.header.names != header.names:
            raise OptionError("RankSearch cannot use an evaluator that makes new attributes.")
        ranking = ranked.attributes
        sizes = range(self.start_point + 1, len(ranking) + 1, self.step_size)
        best: Subset = ()
        merit = -math.inf
        for subset in (tuple(sorted(ranking[:size])) for size in sizes):
            if (found := scorer.merit(subset)) > merit:
                best, merit = subset, found
        if not sizes:
            raise OptionError(f"RankSearch: -R must be below the {len(ranking)} attributes.")
        width = len(str(max(ranking) + 1)) + 1
        text = (
            f"\tRankSearch :\n\tAttribute evaluator : {judge.spec()}\n\tAttribute ranking : \n"
            + "".join(f"\t{j + 1:{width}} {header.names[j]}\n" for j in ranking)
            + f"\tMerit of best subset found : {_merit_text(abs(merit))}\n"
        )
        return SearchResult(best, merit, None, text)


def _merit_text(merit: float) -> str:
    """With two more decimals than the fraction has leading zeros."""
    fraction = merit % 1 if math.isfinite(merit) else 0
    return fixed(merit, int(abs(math.log10(fraction)) + 3) if fraction else 0)
