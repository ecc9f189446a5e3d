"""GeneticSearch: Goldberg's (1989) simple genetic algorithm, with the fittest kept."""

import math
from collections.abc import Callable
from typing import NamedTuple

from wekalike.attribute_selection.base import AttributeSearch, Scorer, SearchResult, Subset
from wekalike.attribute_selection.searches import start_set_text
from wekalike.core import Seeded, option
from wekalike.data import Header, select_range
from wekalike.errors import DataError, OptionError
from wekalike.javacompat import Random, fixed, ordered_sum
from wekalike.monitor import report_progress

_Genes = frozenset[int]


class _Population(NamedTuple):
    members: list[_Genes]
    merits: list[float]
    fitness: list[float]

    def leader(self, scores: list[float]) -> int:
        """The first with the best score and, among those, the fewest attributes."""
        return max(range(len(scores)), key=lambda i: (scores[i], -len(self.members[i])))

    def text(self, generation: int) -> str:
        title = f"Generation: {generation}" if generation else "Initial population"
        return f"\n{title}\nmerit   \tscaled  \tsubset\n" + "".join(
            f"{fixed(abs(merit), 5, 8)}\t{fixed(fitness, 5, 8)}\t"
            f"{''.join(f'{j + 1} ' for j in sorted(genes))}\n"
            for genes, merit, fitness in zip(*self, strict=True)
        )


class GeneticSearch(Seeded, AttributeSearch, name="weka.attributeSelection.GeneticSearch"):
    """Breed subsets for some generations, giving those with more merit more offspring."""

    start_set: str = option(
        "-P", "One member of the first population, such as 1,3-5.", default="", always=False
    )
    population_size: int = option(
        "-Z", "The subsets in a generation; an even number.", default=20, min=2, max=100_000
    )
    max_generations: int = option("-G", "The most generations.", default=20, min=0)
    crossover_prob: float = option(
        "-C", "The chance that two parents swap a part.", default=0.6, min=0, max=1
    )
    mutation_prob: float = option(
        "-M", "The chance that an attribute is added or dropped.", default=0.033, min=0, max=1
    )
    report_frequency: int | None = option(
        "-R", "Print every so many generations; by default the last.", default=None, min=1
    )
    seed: int = option("-S", "Seed of the breeding.", default=1)

    def validate(self) -> None:
        if self.population_size % 2:
            raise OptionError("GeneticSearch breeds in pairs, so -Z must be an even number.")

    @property
    def frequency(self) -> int:
        return self.report_frequency or max(self.max_generations, 1)

    def to_args(self) -> list[str]:
        if self.report_frequency is None:
            return self.replace(report_frequency=self.frequency).to_args()
        return super().to_args()

    def _identity(self) -> tuple[object, ...]:
        return type(self), *self.to_args()

    def search(self, scorer: Scorer, header: Header) -> SearchResult:
        if not header.inputs:
            raise DataError("There is no attribute to select, apart from the class.")
        breeder, given = _Breeder(self, scorer, header), select_range(self.start_set, header.names)
        population = breeder.first(given)
        best, merit, reports = _Genes(), -math.inf, ""
        for generation in range(self.max_generations + 1):
            report_progress("Breeding subsets", generation, self.max_generations)
            if generation:
                population = breeder.next(population)
            members, merits, _ = population
            leader = population.leader(merits)
            if (merits[leader], -len(members[leader])) > (merit, -len(best)):
                best, merit = members[leader], merits[leader]
            last = generation == self.max_generations
            converged = generation > 0 and max(merits) == min(merits)
            if last or converged or generation % self.frequency == 0:
                reports += population.text(generation)
            if converged:
                break
        start = start_set_text(given, header) if given else "no attributes"
        return SearchResult(_subset(best), merit, None, self._settings(start) + reports)

    def _settings(self, start: str) -> str:
        return (
            f"\tGenetic search.\n\tStart set: {start}\n\tPopulation size: {self.population_size}\n"
            f"\tNumber of generations: {self.max_generations}\n"
            f"\tProbability of crossover: {fixed(self.crossover_prob, 3, 6)}\n"
            f"\tProbability of mutation: {fixed(self.mutation_prob, 3, 6)}\n"
            f"\tReport frequency: {self.frequency}\n\tRandom number seed: {self.seed}\n"
        )


def _subset(genes: _Genes) -> Subset:
    return tuple(sorted(genes))


class _Breeder:
    def __init__(self, scheme: GeneticSearch, scorer: Scorer, header: Header) -> None:
        self.scheme, self.scorer, self.random = scheme, scorer, Random(scheme.seed)
        self.width, self.inputs = len(header.names), _Genes(header.inputs)
        self.known: dict[_Genes, float] = {}

    def first(self, given: list[int]) -> _Population:
        members = [self.inputs.intersection(given)] if given else []
        while len(members) < self.scheme.population_size:
            draws = abs(int(math.fmod(self.random.next_seed(), self.width)) - 1) or 1
            members.append(_Genes(self._attribute(self._remainder) for _ in range(draws)))
        return self._judged(members)

    def next(self, population: _Population) -> _Population:
        members = [population.members[population.leader(population.fitness)]] * 2
        while len(members) < self.scheme.population_size:
            mother, father = self._parent(population), self._parent(population)
            a, b = population.members[mother], population.members[father]
            if mother == father:
                members += a ^ {self._attribute(self.random.next_int)}, b
                continue
            if self.random.next_double() < self.scheme.crossover_prob and self.width >= 3:
                cut = 1 + self._remainder(self.width - 2)
                swapped = {j for j in a ^ b if j < cut}
                a, b = a ^ swapped, b ^ swapped
            members += self._mutated(a), self._mutated(b)
        return self._judged(members)

    def _remainder(self, bound: int) -> int:
        """Weka's other way of drawing a number below a bound."""
        return abs(self.random.next_seed()) % bound

    def _attribute(self, draw: Callable[[int], int]) -> int:
        while (j := draw(self.width)) not in self.inputs:
            pass
        return j

    def _parent(self, population: _Population) -> int:
        """By a roulette wheel."""
        mark, reached = self.random.next_double() * ordered_sum(population.fitness), 0.0
        for place, fitness in enumerate(population.fitness):
            if (reached := reached + fitness) >= mark:
                return place
        return len(population.fitness) - 1

    def _mutated(self, genes: _Genes) -> _Genes:
        (flipped,) = (self.random.doubles(self.width) < self.scheme.mutation_prob).nonzero()
        return genes ^ self.inputs.intersection(flipped.tolist())

    def _judged(self, members: list[_Genes]) -> _Population:
        for genes in members:
            if genes not in self.known:
                self.known[genes] = self.scorer.merit(_subset(genes))
        merits = [self.known[genes] for genes in members]
        return _Population(members, merits, _scaled(merits))


def _scaled(merits: list[float]) -> list[float]:
    """Linearly, so that the mean stays and the best is twice that, or else the worst is 0."""
    low, high, mean = min(merits), max(merits), float(ordered_sum(merits)) / len(merits)
    if low > 2 * mean - high:
        gap, offset = high - mean, mean * (high - 2 * mean)
    else:
        gap, offset = mean - low, -low * mean
    return [abs(mean / gap * merit + offset / gap) for merit in merits] if gap else merits
