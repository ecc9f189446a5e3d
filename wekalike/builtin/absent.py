"""What to tell a user who names a scheme of Weka's packages, or uses another library's name."""

# Each is listed under a scheme that does the same job.
_NEAREST = {
    "NaiveBayes": "HyperPipes VFI",
    "NaiveBayesMultinomial": "ComplementNaiveBayes DMNBtext",
    "AODE": "AODEsr A1DE A2DE HNB WAODE LBR",
    "Logistic": "BayesianLogisticRegression",
    "VotedPerceptron": "Winnow",
    "SGD": "SPegasos",
    "LinearRegression": "PaceRegression PLSClassifier",
    "MultilayerPerceptron": "MLPClassifier MLPRegressor Dl4jMlpClassifier",
    "RBFNetwork": "RBFClassifier RBFRegressor",
    "IBk": "NNge",
    "J48": "J48graft J48Consolidated",
    "LMT": "FT",
    "SimpleCart": "BFTree",
    "ADTree": "LADTree",
    "RandomTree": "ExtraTree",
    "JRip": "ConjunctiveRule FURIA",
    "LogitBoost": "RacedIncrementalLogitBoost",
    "AdaBoostM1": "RealAdaBoost",
    "Bagging": "Dagging",
    "MultiClassClassifier": "END",
    "Stacking": "StackingC Grading",
    "GridSearch": "MultiSearch",
    "DBSCAN": "OPTICS",
    "SimpleKMeans": "CLOPE sIB",
    "Apriori": "PredictiveApriori Tertius",
    "ClassifierAttributeEval": "SVMAttributeEval",
    "BestFirst": "ExhaustiveSearch LinearForwardSelection RaceSearch SubsetSizeForwardSelection",
    "attributeSelection.GeneticSearch": "RandomSearch ScatterSearchV1 PSOSearch EvolutionarySearch",
    "attributeSelection.PrincipalComponents": "LatentSemanticAnalysis",
}
_WITHOUT_EQUAL = (
    "UserClassifier IsotonicRegression GeneralizedSequentialPatterns PLSFilter Wavelet "
    "FilteredAttributeEval FilteredSubsetEval CostSensitiveAttributeEval CostSensitiveSubsetEval "
    "CitationKNN MDD MIBoost MIDD MIEMDD MILR MINND MIOptimalBall MISMO MISVM MIWrapper SimpleMI "
    "MultiInstanceToPropositional PropositionalToMultiInstance RELAGGS "
    "DatabaseResultProducer DatabaseResultListener"
)
_ELSEWHERE = {
    "AdaBoostM1": "adaboost",
    "IBk": "knn",
    "J48": "c45 decisiontree",
    "JRip": "ripper",
    "Logistic": "logisticregression",
    "MultilayerPerceptron": "mlp",
    "SimpleCart": "cart",
    "SimpleKMeans": "kmeans",
    "SMO": "svm svc",
    "SMOreg": "svr",
    "attribute.PrincipalComponents": "pca",
}


def advice_on(short_name: str) -> str | None:
    """The message for a name that no scheme has; None if it is not one that we know of."""
    absent = f"{short_name} is a Weka scheme that wekalike does not have."
    if short_name in _WITHOUT_EQUAL.split():
        return absent
    if ours := _listed_under(short_name, _NEAREST):
        return f"{absent} The nearest is {ours}."
    ours = _listed_under(short_name.lower(), _ELSEWHERE)
    return ours and f"There is no scheme named {short_name}. Weka's name for it is {ours}."


def _listed_under(name: str, table: dict[str, str]) -> str | None:
    return next((ours for ours, names in table.items() if name in names.split()), None)
