"""Built-in schemes: Bayesian networks."""

_NET = "weka.classifiers.bayes.net"

SCHEMES: dict[str, str] = {
    "weka.classifiers.bayes.BayesNet": "classifiers.bayes.net.classifier:BayesNet",
    "weka.classifiers.bayes.AODE": "classifiers.bayes.aode:AODE",
    f"{_NET}.estimate.SimpleEstimator": "classifiers.bayes.net.estimators:SimpleEstimator",
    f"{_NET}.estimate.BMAEstimator": "classifiers.bayes.net.estimators:BMAEstimator",
    f"{_NET}.search.local.K2": "classifiers.bayes.search.k2:K2",
    f"{_NET}.search.local.TAN": "classifiers.bayes.search.tan:TAN",
    f"{_NET}.search.local.HillClimber": "classifiers.bayes.search.climbing:HillClimber",
    f"{_NET}.search.local.RepeatedHillClimber": "classifiers.bayes.search.climbing:RepeatedHillClimber",
    f"{_NET}.search.local.TabuSearch": "classifiers.bayes.search.climbing:TabuSearch",
    f"{_NET}.search.local.SimulatedAnnealing": "classifiers.bayes.search.annealing:SimulatedAnnealing",
    f"{_NET}.search.local.GeneticSearch": "classifiers.bayes.search.genetic:GeneticSearch",
    f"{_NET}.search.local.LAGDHillClimber": "classifiers.bayes.search.look_ahead:LAGDHillClimber",
    f"{_NET}.search.global.K2": "classifiers.bayes.search.k2:GlobalK2",
    f"{_NET}.search.global.TAN": "classifiers.bayes.search.tan:GlobalTAN",
    f"{_NET}.search.global.HillClimber": "classifiers.bayes.search.climbing:GlobalHillClimber",
    f"{_NET}.search.global.RepeatedHillClimber": "classifiers.bayes.search.climbing:GlobalRepeatedHillClimber",
    f"{_NET}.search.global.TabuSearch": "classifiers.bayes.search.climbing:GlobalTabuSearch",
    f"{_NET}.search.global.SimulatedAnnealing": "classifiers.bayes.search.annealing:GlobalSimulatedAnnealing",
    f"{_NET}.search.global.GeneticSearch": "classifiers.bayes.search.genetic:GlobalGeneticSearch",
    f"{_NET}.search.ci.ICSSearchAlgorithm": "classifiers.bayes.search.ics:ICSSearchAlgorithm",
    f"{_NET}.search.fixed.NaiveBayes": "classifiers.bayes.search.fixed:FixedNaiveBayes",
    f"{_NET}.search.fixed.FromFile": "classifiers.bayes.search.fixed:FromFile",
}
