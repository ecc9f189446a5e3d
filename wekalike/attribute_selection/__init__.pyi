from wekalike.attribute_selection.base import AttributeEvaluator as AttributeEvaluator
from wekalike.attribute_selection.base import AttributeSearch as AttributeSearch
from wekalike.attribute_selection.base import Evaluator as Evaluator
from wekalike.attribute_selection.base import Scorer as Scorer
from wekalike.attribute_selection.base import SearchResult as SearchResult
from wekalike.attribute_selection.base import Selection as Selection
from wekalike.attribute_selection.base import SubsetEvaluator as SubsetEvaluator
from wekalike.attribute_selection.cfs import CfsSubsetEval as CfsSubsetEval
from wekalike.attribute_selection.correlation import (
    CorrelationAttributeEval as CorrelationAttributeEval,
)
from wekalike.attribute_selection.entropy import GainRatioAttributeEval as GainRatioAttributeEval
from wekalike.attribute_selection.entropy import InfoGainAttributeEval as InfoGainAttributeEval
from wekalike.attribute_selection.entropy import (
    SymmetricalUncertAttributeEval as SymmetricalUncertAttributeEval,
)
from wekalike.attribute_selection.reducers import (
    AttributeSelectedClassifier as AttributeSelectedClassifier,
)
from wekalike.attribute_selection.reducers import AttributeSelection as AttributeSelection
from wekalike.attribute_selection.relief import ReliefFAttributeEval as ReliefFAttributeEval
from wekalike.attribute_selection.searches import BestFirst as BestFirst
from wekalike.attribute_selection.searches import GreedyStepwise as GreedyStepwise
from wekalike.attribute_selection.searches import Ranker as Ranker
from wekalike.attribute_selection.stability import SelectionFolds as SelectionFolds
from wekalike.attribute_selection.stability import (
    cross_validate_selection as cross_validate_selection,
)
from wekalike.attribute_selection.wrapper import OneRAttributeEval as OneRAttributeEval
from wekalike.attribute_selection.wrapper import WrapperSubsetEval as WrapperSubsetEval
