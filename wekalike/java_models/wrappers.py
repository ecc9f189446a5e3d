"""Classifiers around one other, and attribute selection."""

import re

import numpy as np

from wekalike.attribute_selection.base import AttributeSearch, Evaluator, SearchResult, Selection
from wekalike.attribute_selection.reducers import (
    AttributeSelectedClassifier,
    AttributeSelectedModel,
    AttributeSelection,
    KeepSelected,
)
from wekalike.classifiers.imbalance.cost_sensitive import CostModel, CostSensitiveClassifier
from wekalike.classifiers.meta.cv_parameter_selection import (
    CVParameterSelection,
    ParameterSelectionModel,
    SearchedOption,
)
from wekalike.classifiers.meta.filtered import (
    FilteredClassifier,
    FilteredModel,
    RandomizableFilteredClassifier,
    RandomizableFilteredModel,
)
from wekalike.classifiers.meta.iteration_optimizer import (
    IterativeClassifierOptimizer,
    OptimizedModel,
)
from wekalike.classifiers.meta.multi_scheme import MultiScheme, MultiSchemeModel
from wekalike.classifiers.meta.weights_wrapper import (
    WeightedInstancesHandlerWrapper,
    WeightsWrapperModel,
)
from wekalike.classifiers.misc.input_mapped import InputMappedClassifier, InputMappedModel
from wekalike.core import Fitted
from wekalike.data import Header
from wekalike.evaluation.costs import CostMatrix
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.options import cost_rows, searched_ranges
from wekalike.java_models.projections import read_components
from wekalike.java_models.readers import JavaReader, read_classifier, read_filter, read_scheme
from wekalike.java_models.rows import header_in

_META, _COMPONENTS = "weka.classifiers.meta", "weka.attributeSelection.PrincipalComponents"
# Weka keeps what the search and the evaluator said of themselves only inside its report.
_REPORT = re.compile(
    r"Search Method:\n(.*?)\nAttribute (?:Subset )?Evaluator \([^\n]*\n"
    r"(.*?)\n(?:Selected|Ranked) attributes:",
    re.DOTALL,
)


def _member(saved: JavaObject, header: Header) -> Fitted:
    return read_classifier(saved.child("m_Classifier"), header)


def _filtered(saved: JavaObject, scheme: FilteredClassifier, header: Header) -> FilteredModel:
    if saved.has("m_ReorderOriginal") or saved.has("m_ReorderFiltered"):
        saved.refuse("that has resampled weighted attributes, which wekalike cannot do")
    fitted, output = read_filter(saved.child("m_Filter"), header)
    randomised = isinstance(scheme, RandomizableFilteredClassifier)
    model = RandomizableFilteredModel if randomised else FilteredModel
    return model(_member(saved, output), fitted)


def _costs(saved: JavaObject, scheme: CostSensitiveClassifier, header: Header) -> CostModel:
    costs = CostMatrix(np.array(cost_rows(saved)))
    costs.check_fits(header)
    return CostModel(_member(saved, header), costs, scheme.minimize_expected_cost, scheme.title())


def _tuned(
    saved: JavaObject, scheme: CVParameterSelection, header: Header
) -> ParameterSelectionModel:
    sizes = {"A": saved.whole("m_NumAttributes"), "I": saved.whole("m_TrainFoldSize")}
    grid = tuple(
        SearchedOption(flag, low, sizes[high] if isinstance(high, str) else high, steps)
        for flag, low, high, steps, _ in searched_ranges(saved)
    )
    words = tuple(filter(None, saved.texts("m_BestClassifierOptions")))
    return ParameterSelectionModel(_member(saved, header), words, grid)


def _chosen(saved: JavaObject, scheme: MultiScheme, header: Header) -> MultiSchemeModel:
    criterion = "cross validation error" if scheme.num_folds > 1 else "error on training data"
    return MultiSchemeModel(_member(saved, header), scheme.classifiers, criterion)


def _optimized(
    saved: JavaObject, scheme: IterativeClassifierOptimizer, header: Header
) -> OptimizedModel:
    saved.require(not saved.has("m_thresholds"), "m_thresholds")
    member = read_classifier(saved.child("m_IterativeClassifier"), header)
    return OptimizedModel(member, saved.number("m_bestResult"), saved.whole("m_bestNumIts"))


def _weighted(
    saved: JavaObject, scheme: WeightedInstancesHandlerWrapper, header: Header
) -> WeightsWrapperModel:
    return WeightsWrapperModel(_member(saved, header), scheme.force_resample_with_weights)


def _mapped(saved: JavaObject, scheme: InputMappedClassifier, header: Header) -> InputMappedModel:
    source = saved.text("m_modelPath") or None
    return InputMappedModel(_member(saved, header), source, shows_mapping=False)


def _selection(saved: JavaObject, header: Header) -> Selection:
    saved.expect("weka.attributeSelection.AttributeSelection")
    evaluator, search = saved.child("m_ASEvaluator"), saved.child("m_searchMethod")
    schemes = read_scheme(evaluator, Evaluator), read_scheme(search, AttributeSearch)
    transform = source = None
    if saved.has("m_transformer"):
        if evaluator.expect(_COMPONENTS).flag("m_transBackToOriginal"):
            evaluator.refuse("with -O, which wekalike has no reader for")
        transform = read_components(evaluator, schemes[0], header)
        source, header = header, transform.output
    columns = saved.ints("m_selectedAttributeSet", below=len(header.attributes)).tolist()
    chosen = tuple(j for j in columns if j != header.class_index)
    ranking, merit = None, None
    if saved.has("m_attributeRanking"):
        table = saved.floats("m_attributeRanking", None, 2).tolist()
        ranking = tuple((int(column), value) for column, value in table)
        saved.require(all(0 <= j < len(header.names) for j, _ in ranking), "m_attributeRanking")
    elif "m_bestMerit" in search.fields:
        merit = search.number("m_bestMerit")
    parts = _REPORT.search(saved.child("m_selectionResults").characters())
    searched, evaluated = parts.groups() if parts else ("", "")
    found = SearchResult(chosen, merit, ranking, searched)
    return Selection(*schemes, header, chosen, found, evaluated, transform, source)


def _selected(
    saved: JavaObject, scheme: AttributeSelectedClassifier, header: Header
) -> AttributeSelectedModel:
    selection = _selection(saved.child("m_AttributeSelection"), header)
    return AttributeSelectedModel(_member(saved, header_in(saved, "m_ReducedHeader")), selection)


def _selecting(saved: JavaObject, scheme: AttributeSelection, header: Header) -> KeepSelected:
    labelled = header.with_class(-1) if header.class_index is None else header
    return KeepSelected(_selection(saved.child("m_trainSelector"), labelled))


READERS = [
    JavaReader(f"{_META}.FilteredClassifier", _filtered, headers=("m_Filter.m_InputFormat",)),
    JavaReader(
        f"{_META}.RandomizableFilteredClassifier", _filtered, headers=("m_Filter.m_InputFormat",)
    ),
    JavaReader(
        f"{_META}.IterativeClassifierOptimizer", _optimized, headers=("m_IterativeClassifier",)
    ),
    JavaReader(f"{_META}.WeightedInstancesHandlerWrapper", _weighted, headers=("m_Classifier",)),
    JavaReader(f"{_META}.CostSensitiveClassifier", _costs, headers=("m_Classifier",)),
    JavaReader(f"{_META}.CVParameterSelection", _tuned, headers=("m_Classifier",)),
    JavaReader(f"{_META}.MultiScheme", _chosen, headers=("m_Classifier",)),
    JavaReader("weka.classifiers.misc.InputMappedClassifier", _mapped, headers=("m_modelHeader",)),
    JavaReader(
        f"{_META}.AttributeSelectedClassifier",
        _selected,
        headers=(
            "m_AttributeSelection.m_transformer.m_trainHeader",
            "m_AttributeSelection.m_trainInstances",
        ),
    ),
    JavaReader("weka.filters.supervised.attribute.AttributeSelection", _selecting),
]
