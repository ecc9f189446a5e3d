"""The searches: a ranking of single attributes, and two walks through their subsets."""

import math
import sys
from bisect import bisect
from collections.abc import Sequence

from wekalike.attribute_selection.base import (
    AttributeEvaluator,
    AttributeSearch,
    Scorer,
    SearchResult,
    Subset,
)
from wekalike.core import option
from wekalike.data import Header, select_range
from wekalike.javacompat import fixed, weka_argsort
from wekalike.monitor import checkpoint

_NO_THRESHOLD = -sys.float_info.max
_Ranking = tuple[tuple[int, float], ...]


class _RankingSearch(AttributeSearch):
    threshold: float = option(
        "-T", "Keep ranked attributes whose merit is above this.", default=_NO_THRESHOLD
    )
    num_to_select: int = option(
        "-N", "Keep this many ranked attributes, whatever -T is; -1 for no limit.", default=-1
    )

    def _ranked(self, ranking: _Ranking, description: str) -> SearchResult:
        count = self.num_to_select
        if self.threshold != _NO_THRESHOLD:
            description += f"\tThreshold for discarding attributes: {fixed(self.threshold, 4, 8)}\n"
            count = count if count >= 0 else sum(merit > self.threshold for _, merit in ranking)
        chosen = tuple(j for j, _ in (ranking[:count] if count >= 0 else ranking))
        return SearchResult(chosen, None, ranking, description)


class Ranker(_RankingSearch, name="weka.attributeSelection.Ranker"):
    """List the attributes by falling merit, each judged by itself."""

    needs = AttributeEvaluator

    start_set: str = option(
        "-P", "Attributes to leave out, such as 1,3-5.", default="", always=False
    )

    def search(self, scorer: Scorer, header: Header) -> SearchResult:
        ignored = select_range(self.start_set, header.names)
        columns = sorted(set(header.inputs) - set(ignored))
        merits = scorer.merits([(j,) for j in columns])
        ranking = tuple((columns[i], merits[i]) for i in weka_argsort(merits)[::-1].tolist())
        left_out = f"\tIgnored attributes: {start_set_text(ignored, header)}\n" if ignored else ""
        return self._ranked(ranking, "\tAttribute ranking.\n" + left_out)


class GreedyStepwise(_RankingSearch, name="weka.attributeSelection.GreedyStepwise"):
    """Add, or remove, the attribute that helps most, until none helps."""

    flag_order = ("-B", "-C", "-P", "-R", "-T", "-N", "-num-slots", "-D")

    search_backwards: bool = option("-B", "Start with all attributes, and remove.", default=False)
    conservative_forward_selection: bool = option(
        "-C", "Go on adding for as long as the merit does not fall.", default=False
    )
    start_set: str = option(
        "-P", "Attributes to start with, such as 1,3-5.", default="", always=False
    )
    generate_ranking: bool = option(
        "-R", "Go on to the end, and rank the attributes in the order of the steps.", default=False
    )
    num_execution_slots: int = option("-num-slots", "Accepted as in Weka; no effect.", default=1)
    debugging_output: bool = option("-D", "Accepted as in Weka; no effect.", default=False)

    def search(self, scorer: Scorer, header: Header) -> SearchResult:
        backwards = self.search_backwards
        given = select_range(self.start_set, header.names)
        subset = _start(given, header, backwards)
        merit, steps = scorer.merit(subset), []
        while step := self._step(scorer, header, subset, merit):
            changed, subset, merit = step
            steps.append((changed, merit))
        if self.generate_ranking:
            text = self._heading(header) + (_REMOVED if backwards else _ADDED)
            return self._ranked(tuple(steps), text)
        return SearchResult(subset, merit, None, self.summary(header, merit))

    def summary(self, header: Header, merit: float) -> str:
        """The report's lines for a search that has found a subset of this merit."""
        return self._heading(header) + _merit_line(merit)

    def _heading(self, header: Header) -> str:
        backwards, given = self.search_backwards, select_range(self.start_set, header.names)
        start = (
            start_set_text(given, header) if given else f"{'all' if backwards else 'no'} attributes"
        )
        return (
            f"\tGreedy Stepwise ({'backwards' if backwards else 'forwards'}).\n"
            f"\tStart set: {start}\n"
        )

    def _step(
        self, scorer: Scorer, header: Header, subset: Subset, current: float
    ) -> tuple[int, Subset, float] | None:
        changes = _changes(subset, header, self.search_backwards)
        takes_ties = self.search_backwards or self.conservative_forward_selection
        step, best = None, -math.inf if self.generate_ranking else current
        merits = scorer.merits(list(changes.values()))
        for (changed, candidate), merit in zip(changes.items(), merits, strict=True):
            if merit > best or (takes_ties and merit == best):
                step, best = (changed, candidate, merit), merit
        return step


_ADDED = """
\tRanking is the order that attributes were added, starting \n\
\twith no attributes. The merit scores in the left column
\tare the goodness of the subset after the adding the
\tcorresponding attribute in the right column to the subset.
"""
_REMOVED = """
\tRanking is the order that attributes were removed, starting \n\
\twith all attributes. The merit scores in the left
\tcolumn are the goodness of the remaining attributes in the
\tsubset after removing the corresponding in the right column
\tattribute from the subset.
"""


class BestFirst(AttributeSearch, name="weka.attributeSelection.BestFirst"):
    """Change the most promising subset by one attribute at a time, with some backtracking."""

    start_set: str = option(
        "-P", "Attributes to start with, such as 1,3-5.", default="", always=False
    )
    direction: str = option(
        "-D",
        "Whether to remove attributes, add them, or both.",
        default="forward",
        choices={"0": "backward", "1": "forward", "2": "bi-directional"},
    )
    search_termination: int = option(
        "-N", "Stop after this many expansions in a row without a gain.", default=5, min=1
    )
    lookup_cache_size: int = option(
        "-S",
        "Merits to remember, as a multiple of the number of attributes.",
        default=1,
        min=0,
        always=False,
    )

    def search(self, scorer: Scorer, header: Header) -> SearchResult:
        given = select_range(self.start_set, header.names)
        backward = self.direction == "backward"
        start = _start(given, header, backward)
        cache = _MeritCache(scorer, start, self.lookup_cache_size * len(header.names))
        best, merit = self._walk(cache, header, start)
        evaluated = cache.misses + bool(given or backward)
        return SearchResult(best, merit, None, self.summary(header, merit, evaluated))

    def summary(self, header: Header, merit: float, evaluated: int) -> str:
        """The report's lines for a search that has found this merit among so many subsets."""
        listed = select_range(self.start_set, header.names)
        if not listed and self.direction == "backward":
            # Weka's list of all attributes has one spare entry.
            listed = [*header.inputs, 0]
        start = start_set_text(listed, header) if listed else "no attributes"
        return (
            f"\tBest first.\n\tStart set: {start}\n"
            f"\tSearch direction: {self.direction}\n"
            f"\tStale search after {self.search_termination} node expansions\n"
            f"\tTotal number of subsets evaluated: {evaluated}\n" + _merit_line(merit)
        )

    def _walk(self, cache: "_MeritCache", header: Header, start: Subset) -> tuple[Subset, float]:
        best, best_merit = start, cache.known[start]
        queue, stale = [(best, best_merit)], 0
        passes = {"forward": [False], "backward": [True]}.get(self.direction, [False, True])
        while queue and stale < self.search_termination:
            head, _ = queue.pop(0)
            stale += 1
            for removing in passes:
                subsets = list(_changes(head, header, removing).values())
                for subset, merit in zip(subsets, cache.merits(subsets), strict=True):
                    self._enqueue(queue, subset, merit)
                    smaller = merit == best_merit and len(subset) < len(best)
                    if (merit > best_merit or smaller) if removing else merit - best_merit > 1e-5:
                        best, best_merit, stale = subset, merit, 0
        return best, best_merit

    def _enqueue(self, queue: list[tuple[Subset, float]], subset: Subset, merit: float) -> None:
        if len(queue) == self.search_termination and merit <= queue[-1][1]:
            return
        place = next((i for i, (_, m) in enumerate(queue) if merit > m), len(queue))
        queue.insert(place, (subset, merit))
        del queue[self.search_termination :]


class _MeritCache:
    """A cache that is emptied whenever it is full. Weka reports its misses as evaluations."""

    def __init__(self, scorer: Scorer, start: Subset, capacity: int) -> None:
        self.scorer, self.capacity = scorer, capacity
        self.known = {start: scorer.merit(start)}
        self.stored = self.misses = 0

    def merits(self, subsets: list[Subset]) -> list[float]:
        if len(subsets) > 1 and not self.scorer.repeatable:
            return [self.merits([subset])[0] for subset in subsets]
        old = list(map(self.known.get, subsets))
        new = iter(self.scorer.merits([s for s, m in zip(subsets, old, strict=True) if m is None]))
        merits = [next(new) if merit is None else merit for merit in old]
        for subset, merit in zip(subsets, merits, strict=True):
            if subset not in self.known:
                if self.stored > self.capacity:
                    self.known, self.stored = {}, 0
                self.known[subset] = merit
                self.stored += 1
                self.misses += 1
        return merits


def _start(given: list[int], header: Header, full: bool) -> Subset:
    return header.inputs if full and not given else tuple(sorted(set(given) & set(header.inputs)))


def _changes(subset: Subset, header: Header, removing: bool) -> dict[int, Subset]:
    """The subset without each of its attributes, or with each of the others."""
    checkpoint()
    if removing:
        return {j: subset[:place] + subset[place + 1 :] for place, j in enumerate(subset)}
    inside = set(subset)
    places = ((j, bisect(subset, j)) for j in header.inputs if j not in inside)
    return {j: subset[:place] + (j,) + subset[place:] for j, place in places}  # noqa: RUF005


def start_set_text(indices: Sequence[int], header: Header) -> str:
    """A start set as Weka prints it. Meaning to leave out the class, it drops the entry whose
    place in the list is the index of the class."""
    last = len(indices) - 1
    return "".join(
        f"{j + 1}{',' * (i < last)}" for i, j in enumerate(indices) if i != header.class_index
    )


def _merit_line(merit: float) -> str:
    return f"\tMerit of best subset found: {fixed(abs(merit), 3, 8)}\n"
