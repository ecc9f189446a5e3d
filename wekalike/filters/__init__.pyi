from wekalike.filters.all_filter import AllFilter as AllFilter
from wekalike.filters.attribute.add import Add as Add
from wekalike.filters.attribute.add import AddID as AddID
from wekalike.filters.attribute.add_classification import AddClassification as AddClassification
from wekalike.filters.attribute.convert import NominalToString as NominalToString
from wekalike.filters.attribute.convert import NumericToBinary as NumericToBinary
from wekalike.filters.attribute.convert import NumericToNominal as NumericToNominal
from wekalike.filters.attribute.convert import OrdinalToNumeric as OrdinalToNumeric
from wekalike.filters.attribute.convert import StringToNominal as StringToNominal
from wekalike.filters.attribute.discretize import Discretize as Discretize
from wekalike.filters.attribute.edit_labels import AddValues as AddValues
from wekalike.filters.attribute.edit_labels import MergeManyValues as MergeManyValues
from wekalike.filters.attribute.edit_labels import MergeTwoValues as MergeTwoValues
from wekalike.filters.attribute.edit_labels import RenameNominalValues as RenameNominalValues
from wekalike.filters.attribute.edit_labels import SortLabels as SortLabels
from wekalike.filters.attribute.edit_labels import SwapValues as SwapValues
from wekalike.filters.attribute.interquartile import InterquartileRange as InterquartileRange
from wekalike.filters.attribute.labels import MakeIndicator as MakeIndicator
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary as NominalToBinary
from wekalike.filters.attribute.nominal_to_binary import (
    SupervisedNominalToBinary as SupervisedNominalToBinary,
)
from wekalike.filters.attribute.numeric_cleaner import NumericCleaner as NumericCleaner
from wekalike.filters.attribute.pki_discretize import PKIDiscretize as PKIDiscretize
from wekalike.filters.attribute.remove import Remove as Remove
from wekalike.filters.attribute.remove import RemoveByName as RemoveByName
from wekalike.filters.attribute.remove import RemoveType as RemoveType
from wekalike.filters.attribute.remove import RemoveUseless as RemoveUseless
from wekalike.filters.attribute.rename import ClassAssigner as ClassAssigner
from wekalike.filters.attribute.rename import RenameAttribute as RenameAttribute
from wekalike.filters.attribute.reorder import Copy as Copy
from wekalike.filters.attribute.reorder import Reorder as Reorder
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues as ReplaceMissingValues
from wekalike.filters.attribute.scaling import Center as Center
from wekalike.filters.attribute.scaling import Normalize as Normalize
from wekalike.filters.attribute.scaling import Standardize as Standardize
from wekalike.filters.attribute.supervised_discretize import (
    SupervisedDiscretize as SupervisedDiscretize,
)
from wekalike.filters.attribute.user_constant import (
    ReplaceMissingWithUserConstant as ReplaceMissingWithUserConstant,
)
from wekalike.filters.instance.adaptive import ADASYN as ADASYN
from wekalike.filters.instance.adaptive import BorderlineSMOTE as BorderlineSMOTE
from wekalike.filters.instance.augment import Augment as Augment
from wekalike.filters.instance.balance import RandomOverSampler as RandomOverSampler
from wekalike.filters.instance.balance import RandomUnderSampler as RandomUnderSampler
from wekalike.filters.instance.remove_with_values import RemoveWithValues as RemoveWithValues
from wekalike.filters.instance.resample import ClassBalancer as ClassBalancer
from wekalike.filters.instance.resample import Resample as Resample
from wekalike.filters.instance.resample import SpreadSubsample as SpreadSubsample
from wekalike.filters.instance.resample import SupervisedResample as SupervisedResample
from wekalike.filters.instance.smote import SMOTE as SMOTE
from wekalike.filters.instance.smote import SMOTETomek as SMOTETomek
from wekalike.filters.instance.sparse import NonSparseToSparse as NonSparseToSparse
from wekalike.filters.instance.sparse import SparseToNonSparse as SparseToNonSparse
from wekalike.filters.instance.subsets import Randomize as Randomize
from wekalike.filters.instance.subsets import RemoveDuplicates as RemoveDuplicates
from wekalike.filters.instance.subsets import RemoveFolds as RemoveFolds
from wekalike.filters.instance.subsets import RemovePercentage as RemovePercentage
from wekalike.filters.instance.subsets import RemoveRange as RemoveRange
from wekalike.filters.instance.subsets import StratifiedRemoveFolds as StratifiedRemoveFolds
from wekalike.filters.instance.tomek import TomekLinks as TomekLinks
from wekalike.filters.multi import MultiFilter as MultiFilter
from wekalike.filters.text.lovins import IteratedLovinsStemmer as IteratedLovinsStemmer
from wekalike.filters.text.lovins import LovinsStemmer as LovinsStemmer
from wekalike.filters.text.smart import Rainbow as Rainbow
from wekalike.filters.text.stemmers import NullStemmer as NullStemmer
from wekalike.filters.text.stopwords import MultiStopwords as MultiStopwords
from wekalike.filters.text.stopwords import NullStopwords as NullStopwords
from wekalike.filters.text.stopwords import RegExpFromFile as RegExpFromFile
from wekalike.filters.text.stopwords import WordsFromFile as WordsFromFile
from wekalike.filters.text.tokenizers import AlphabeticTokenizer as AlphabeticTokenizer
from wekalike.filters.text.tokenizers import CharacterNGramTokenizer as CharacterNGramTokenizer
from wekalike.filters.text.tokenizers import NGramTokenizer as NGramTokenizer
from wekalike.filters.text.tokenizers import WordTokenizer as WordTokenizer
from wekalike.filters.text.word_vector import StringToWordVector as StringToWordVector
