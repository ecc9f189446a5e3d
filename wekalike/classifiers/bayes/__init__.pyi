from wekalike.classifiers.bayes.aode import AODE as AODE
from wekalike.classifiers.bayes.multinomial import NaiveBayesMultinomial as NaiveBayesMultinomial
from wekalike.classifiers.bayes.naive_bayes import NaiveBayes as NaiveBayes
from wekalike.classifiers.bayes.naive_bayes import NaiveBayesUpdateable as NaiveBayesUpdateable
from wekalike.classifiers.bayes.net.classifier import BayesNet as BayesNet
from wekalike.classifiers.bayes.net.counts import count_table as count_table
from wekalike.classifiers.bayes.net.estimators import BMAEstimator as BMAEstimator
from wekalike.classifiers.bayes.net.estimators import SimpleEstimator as SimpleEstimator
from wekalike.classifiers.bayes.net.model import BayesNetModel as BayesNetModel
from wekalike.classifiers.bayes.net.scores import LocalScore as LocalScore
from wekalike.classifiers.bayes.net.structure import BayesNetEstimator as BayesNetEstimator
from wekalike.classifiers.bayes.net.structure import SearchAlgorithm as SearchAlgorithm
from wekalike.classifiers.bayes.net.structure import Structure as Structure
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
