"""The contracts of attribute selection: an evaluator gives merits, and a search chooses by them."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from wekalike.attribute_selection.text import selection_text
from wekalike.core import Capabilities, Kind, Record, Scheme, Transform, parse
from wekalike.core.fitted import FittedScheme, aligned
from wekalike.core.learner import Learner
from wekalike.data import Floats, Header, Instances
from wekalike.data.magnitudes import refuse_huge_class
from wekalike.errors import OptionError

Subset = tuple[int, ...]

_HOSTS = (
    "AttributeSelectedClassifier",
    "AttributeSelectedClassifier -E InfoGainAttributeEval -S Ranker",
)


class Scorer:
    """The merits of attribute subsets on one data set. Only `merit` must be written.

    Unless it is `repeatable`, a subset's merit changes from call to call.
    """

    repeatable = True

    def merit(self, subset: Subset) -> float:
        """The worth of these attributes together; more is better. Indices rise, from 0."""
        raise NotImplementedError(f"{type(self).__name__} must define merit(subset)")

    def merits(self, subsets: Sequence[Subset]) -> list[float]:
        """The merit of several subsets of one size."""
        return [self.merit(subset) for subset in subsets]

    def completed(self, subset: Subset) -> Subset:
        """The last word on the subset that a search has found."""
        return subset


class SingleMerits(Scorer):
    """One merit for each attribute."""

    def __init__(self, values: Floats) -> None:
        self.values = values

    def merit(self, subset: Subset) -> float:
        (index,) = subset
        return float(self.values[index])


class Examination(NamedTuple):
    """What an evaluator hands to a search: the attributes, their merits, and its own report."""

    header: Header
    scorer: Scorer
    text: str
    transform: Transform | None = None


class Evaluator(Learner, kind=Kind("evaluator", "wekalike.runs.select:SelectRun", _HOSTS)):
    """Judges attributes. Authors write `build` in one of the two subclasses; callers use `fit`.

    One that is `unsupervised` is given no class unless the user chooses one.
    """

    capabilities = Capabilities()
    default_search: ClassVar[str]
    unsupervised: ClassVar[bool] = False

    def check(self, data: Instances) -> None:
        super().check(data)
        if not self.unsupervised:
            refuse_huge_class(data, self.short_name())

    def scorer(self, data: Instances) -> Scorer:
        """The merits on data that suits the scheme's capabilities."""
        raise NotImplementedError("Subclass AttributeEvaluator or SubsetEvaluator")

    def transform(self, data: Instances) -> tuple[Transform, Instances] | None:
        """Override this to judge new attributes, such as principal components.

        Return what makes them from later rows, and the data in them, which is what is judged.
        """
        return None

    def describe(self, data: Instances) -> str:
        """The evaluator's lines in the report, each between a tab and a line end."""
        return f"\t{self.short_name()}\n"

    def examine(self, data: Instances) -> Examination:
        """Override this, in place of the three above, if they would repeat each other's work."""
        transform, rows = self.transform(data) or (None, data)
        return Examination(rows.header, self.scorer(rows), self.describe(rows), transform)

    def fit(self, data: Instances, search: "AttributeSearch | str | None" = None) -> "Selection":
        """Check the data, then select attributes: by default with Ranker or BestFirst."""
        if not isinstance(search, AttributeSearch):
            search = parse(search or self.default_search, AttributeSearch)
        search.check(self)
        rows = self.admit(data)
        header, scorer, text, transform = self.examine(rows)
        found = search.search_in(rows, scorer, header)
        chosen = (
            found.attributes if found.ranking is not None else scorer.completed(found.attributes)
        )
        source = None if transform is None else rows.header.structure()
        return Selection(self, search, header.structure(), chosen, found, text, transform, source)


class AttributeEvaluator(Evaluator):
    """Judges each attribute by itself, for Ranker."""

    default_search = "weka.attributeSelection.Ranker"

    def build(self, data: Instances) -> Floats:
        """One merit for each attribute; more is better. The entry of the class is not read."""
        raise NotImplementedError(f"{type(self).__name__} must define build(data)")

    def scorer(self, data: Instances) -> Scorer:
        return SingleMerits(self.build(data))


class SubsetEvaluator(Evaluator):
    """Judges attributes together, for BestFirst or GreedyStepwise."""

    default_search = "weka.attributeSelection.BestFirst"

    def build(self, data: Instances) -> Scorer:
        """Prepare to score subsets of the data's attributes."""
        raise NotImplementedError(f"{type(self).__name__} must define build(data)")

    def scorer(self, data: Instances) -> Scorer:
        return self.build(data)


class SearchResult(Record):
    """What a search has found.

    Attributes:
        attributes: The chosen attributes, by index from 0 and without the class.
        merit: Their merit together, if the search is for a subset.
        ranking: If the search ranks, (index, merit) for every attribute ranked, chosen or not.
        description: The search's lines in the report, each between a tab and a line end.
    """

    attributes: Subset
    merit: float | None = None
    ranking: tuple[tuple[int, float], ...] | None = None
    description: str = ""


class AttributeSearch(Scheme, kind=Kind("selection search", hosts=_HOSTS)):
    """Chooses attributes by their merits. `needs` is the kind of evaluator that it works with."""

    needs: ClassVar[type[Evaluator]] = SubsetEvaluator

    def search(self, scorer: Scorer, header: Header) -> SearchResult:
        """Choose among `header.inputs`."""
        raise NotImplementedError(f"{type(self).__name__} must define search(scorer, header)")

    def search_in(self, data: Instances, scorer: Scorer, header: Header) -> SearchResult:
        """Override this, in place of `search`, if the search needs the rows too."""
        return self.search(scorer, header)

    def check(self, evaluator: Evaluator) -> None:
        """Raise `OptionError` if this search cannot work with the evaluator."""
        if not isinstance(evaluator, self.needs):
            judges = "subsets" if isinstance(evaluator, SubsetEvaluator) else "single attributes"
            raise OptionError(
                f"{evaluator.short_name()} judges {judges}, so it cannot be used with "
                f"{self.short_name()}. Use the search {evaluator.default_search}."
            )


class Selection(FittedScheme):
    """The attributes that were selected, by index from 0, in order and without the class.

    If the evaluator made new attributes, `header` has those, and `transform` makes them from data
    with the attributes of `source`.
    """

    _learnt_from: ClassVar[str] = "the data of the selection"

    evaluator: Evaluator
    search: AttributeSearch
    header: Header
    attributes: Subset
    found: SearchResult
    evaluator_text: str
    transform: Transform | None = None
    source: Header | None = None

    @property
    def scheme(self) -> Evaluator:
        return self.evaluator

    @property
    def names(self) -> list[str]:
        """The names of the selected attributes."""
        return [self.header.names[j] for j in self.attributes]

    @property
    def merit(self) -> float | None:
        """The merit of the best subset; None after a ranking."""
        return self.found.merit

    @property
    def ranking(self) -> dict[str, float]:
        """The merit of each ranked attribute, by name and in order; empty if none is ranked."""
        return {self.header.names[j]: merit for j, merit in self.found.ranking or ()}

    @property
    def columns(self) -> Subset:
        """The columns that `apply` keeps: the selected ones, then the class."""
        target = self.header.class_index
        return self.attributes if target is None else (*self.attributes, target)

    def candidates(self, data: Instances) -> Instances:
        """The data with all the attributes of `header`, selected or not."""
        if self.transform and self.source:
            made = self.transform.apply(aligned(data, self.source, self._learnt_from))
            data = made.with_relation(data.header.relation)
        return self.aligned(data)

    def apply(self, data: Instances) -> Instances:
        """The data with only the selected attributes and the class."""
        return self.candidates(data).select(self.columns)

    def describe(self) -> str:
        """The selection as Weka prints it."""
        return selection_text(self, isinstance(self.evaluator, SubsetEvaluator))

    def __repr__(self) -> str:
        return f"<Selection of {self.names} from {self.header.relation!r}>"
