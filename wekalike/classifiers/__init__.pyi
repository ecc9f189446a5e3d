from wekalike.classifiers.bayes.aode import AODE as AODE
from wekalike.classifiers.bayes.multinomial import NaiveBayesMultinomial as NaiveBayesMultinomial
from wekalike.classifiers.bayes.naive_bayes import NaiveBayes as NaiveBayes
from wekalike.classifiers.bayes.naive_bayes import NaiveBayesUpdateable as NaiveBayesUpdateable
from wekalike.classifiers.bayes.net.classifier import BayesNet as BayesNet
from wekalike.classifiers.bayes.net.estimators import BMAEstimator as BMAEstimator
from wekalike.classifiers.bayes.net.estimators import SimpleEstimator as SimpleEstimator
from wekalike.classifiers.bayes.search.annealing import (
    GlobalSimulatedAnnealing as GlobalSimulatedAnnealing,
)
from wekalike.classifiers.bayes.search.annealing import SimulatedAnnealing as SimulatedAnnealing
from wekalike.classifiers.bayes.search.climbing import GlobalHillClimber as GlobalHillClimber
from wekalike.classifiers.bayes.search.climbing import (
    GlobalRepeatedHillClimber as GlobalRepeatedHillClimber,
)
from wekalike.classifiers.bayes.search.climbing import GlobalTabuSearch as GlobalTabuSearch
from wekalike.classifiers.bayes.search.climbing import HillClimber as HillClimber
from wekalike.classifiers.bayes.search.climbing import RepeatedHillClimber as RepeatedHillClimber
from wekalike.classifiers.bayes.search.climbing import TabuSearch as TabuSearch
from wekalike.classifiers.bayes.search.fixed import FixedNaiveBayes as FixedNaiveBayes
from wekalike.classifiers.bayes.search.fixed import FromFile as FromFile
from wekalike.classifiers.bayes.search.genetic import GeneticSearch as GeneticSearch
from wekalike.classifiers.bayes.search.genetic import GlobalGeneticSearch as GlobalGeneticSearch
from wekalike.classifiers.bayes.search.ics import ICSSearchAlgorithm as ICSSearchAlgorithm
from wekalike.classifiers.bayes.search.k2 import K2 as K2
from wekalike.classifiers.bayes.search.k2 import GlobalK2 as GlobalK2
from wekalike.classifiers.bayes.search.look_ahead import LAGDHillClimber as LAGDHillClimber
from wekalike.classifiers.bayes.search.tan import TAN as TAN
from wekalike.classifiers.bayes.search.tan import GlobalTAN as GlobalTAN
from wekalike.classifiers.functions.kernels import Kernel as Kernel
from wekalike.classifiers.functions.kernels import NormalizedPolyKernel as NormalizedPolyKernel
from wekalike.classifiers.functions.kernels import PolyKernel as PolyKernel
from wekalike.classifiers.functions.kernels import Puk as Puk
from wekalike.classifiers.functions.kernels import RBFKernel as RBFKernel
from wekalike.classifiers.functions.linear_regression import LinearRegression as LinearRegression
from wekalike.classifiers.functions.logistic import Logistic as Logistic
from wekalike.classifiers.functions.perceptron import MultilayerPerceptron as MultilayerPerceptron
from wekalike.classifiers.functions.smo import SMO as SMO
from wekalike.classifiers.imbalance.anomaly import AnomalyDetector as AnomalyDetector
from wekalike.classifiers.imbalance.boosting import GradientBoosting as GradientBoosting
from wekalike.classifiers.imbalance.calibration import CalibratedClassifier as CalibratedClassifier
from wekalike.classifiers.imbalance.calibration import (
    PriorCorrectedClassifier as PriorCorrectedClassifier,
)
from wekalike.classifiers.imbalance.cost_sensitive import (
    CostSensitiveClassifier as CostSensitiveClassifier,
)
from wekalike.classifiers.imbalance.cost_sensitive import MetaCost as MetaCost
from wekalike.classifiers.imbalance.ensembles import Blagging as Blagging
from wekalike.classifiers.imbalance.ensembles import CalibratedAdaBoost as CalibratedAdaBoost
from wekalike.classifiers.imbalance.rare_class import RareClassEnsemble as RareClassEnsemble
from wekalike.classifiers.imbalance.threshold import ThresholdSelector as ThresholdSelector
from wekalike.classifiers.imbalance.tuned_networks import BANOpt as BANOpt
from wekalike.classifiers.imbalance.tuned_networks import BNOpt as BNOpt
from wekalike.classifiers.imbalance.tuned_networks import EnsBNOpt as EnsBNOpt
from wekalike.classifiers.imbalance.tuned_networks import MBOpt as MBOpt
from wekalike.classifiers.imbalance.tuned_networks import TANOpt as TANOpt
from wekalike.classifiers.lazy.ibk import IB1 as IB1
from wekalike.classifiers.lazy.ibk import IBk as IBk
from wekalike.classifiers.meta.ada_boost import AdaBoostM1 as AdaBoostM1
from wekalike.classifiers.meta.bagging import Bagging as Bagging
from wekalike.classifiers.meta.cv_parameter_selection import (
    CVParameterSelection as CVParameterSelection,
)
from wekalike.classifiers.meta.filtered import FilteredClassifier as FilteredClassifier
from wekalike.classifiers.meta.multi_scheme import MultiScheme as MultiScheme
from wekalike.classifiers.meta.stacking import Stacking as Stacking
from wekalike.classifiers.meta.vote import Vote as Vote
from wekalike.classifiers.misc.input_mapped import InputMappedClassifier as InputMappedClassifier
from wekalike.classifiers.rules.jrip import JRip as JRip
from wekalike.classifiers.rules.one_r import OneR as OneR
from wekalike.classifiers.rules.part import PART as PART
from wekalike.classifiers.rules.zero_r import ZeroR as ZeroR
from wekalike.classifiers.trees.decision_stump import DecisionStump as DecisionStump
from wekalike.classifiers.trees.id3 import Id3 as Id3
from wekalike.classifiers.trees.j48 import J48 as J48
from wekalike.classifiers.trees.random_forest import RandomForest as RandomForest
from wekalike.classifiers.trees.random_tree import RandomTree as RandomTree
from wekalike.classifiers.trees.rep_tree import REPTree as REPTree
