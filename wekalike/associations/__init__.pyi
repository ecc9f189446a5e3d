from wekalike.associations.apriori import Apriori as Apriori
from wekalike.associations.base import AssociationRule as AssociationRule
from wekalike.associations.base import Associator as Associator
from wekalike.associations.base import FittedAssociator as FittedAssociator
from wekalike.associations.base import RuleModel as RuleModel
from wekalike.associations.filtered import FilteredAssociator as FilteredAssociator
from wekalike.associations.fp_growth import FPGrowth as FPGrowth
