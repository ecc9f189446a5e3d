"""Built-in schemes: Bayesian networks."""

_NET = "weka.classifiers.bayes.net"

SCHEMES: dict[str, str] = {
    "weka.classifiers.bayes.BayesNet": "classifiers.bayes.net.classifier:BayesNet",
    f"{_NET}.estimate.SimpleEstimator": "classifiers.bayes.net.estimators:SimpleEstimator",
    f"{_NET}.estimate.BMAEstimator": "classifiers.bayes.net.estimators:BMAEstimator",
    f"{_NET}.search.local.K2": "classifiers.bayes.search.k2:K2",
    f"{_NET}.search.local.TAN": "classifiers.bayes.search.tan:TAN",
    f"{_NET}.search.global.K2": "classifiers.bayes.search.k2:GlobalK2",
    f"{_NET}.search.global.TAN": "classifiers.bayes.search.tan:GlobalTAN",
}
