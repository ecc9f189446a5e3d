"""Schemes of real Weka that wekalike lacks, listed under the nearest one that it has."""

_NEAREST = {
    "NaiveBayes": "NaiveBayesSimple HyperPipes VFI",
    "NaiveBayesMultinomial": "NaiveBayesMultinomialText NaiveBayesMultinomialUpdateable ComplementNaiveBayes DMNBtext",
    "AODE": "AODEsr A1DE A2DE HNB WAODE LBR",
    "Logistic": "SimpleLogistic BayesianLogisticRegression SGD SGDText VotedPerceptron Winnow MultiClassClassifier ClassificationViaRegression",
    "LinearRegression": "SimpleLinearRegression LeastMedSq PaceRegression IsotonicRegression GaussianProcesses SMOreg PLSClassifier",
    "SMO": "LibSVM LibLINEAR SPegasos",
    "MultilayerPerceptron": "RBFNetwork MLPClassifier MLPRegressor Dl4jMlpClassifier",
    "PolyKernel": "StringKernel PrecomputedKernelMatrixKernel",
    "IBk": "KStar LWL NNge",
    "LinearNNSearch": "FilteredNeighbourSearch",
    "EuclideanDistance": "FilteredDistance",
    "J48": "J48graft LMT FT NBTree HoeffdingTree BFTree SimpleCart",
    "REPTree": "M5P M5Rules RegressionByDiscretization",
    "JRip": "Ridor ConjunctiveRule FURIA",
    "PART": "DecisionTable DTNB Prism",
    "AdaBoostM1": "MultiBoostAB RacedIncrementalLogitBoost AdditiveRegression ADTree LADTree",
    "Bagging": "Dagging Decorate END RandomCommittee RandomSubSpace",
    "RandomForest": "RotationForest ExtraTree",
    "Stacking": "StackingC Grading",
    "CVParameterSelection": "GridSearch MultiSearch IterativeClassifierOptimizer",
    "FilteredClassifier": "RandomizableFilteredClassifier WeightedInstancesHandlerWrapper",
    "SimpleKMeans": "EM XMeans Canopy Cobweb DBSCAN OPTICS CLOPE sIB HierarchicalClusterer MakeDensityBasedClusterer ClassificationViaClustering",
    "Apriori": "FPGrowth PredictiveApriori FilteredAssociator Tertius GeneralizedSequentialPatterns",
    "InfoGainAttributeEval": "ChiSquaredAttributeEval SVMAttributeEval",
    "CfsSubsetEval": "ConsistencySubsetEval FilteredSubsetEval",
    "WrapperSubsetEval": "ClassifierSubsetEval",
    "BestFirst": "ExhaustiveSearch LinearForwardSelection RaceSearch RandomSearch RankSearch ScatterSearchV1 SubsetSizeForwardSelection",
    "AttributeSelection": "LatentSemanticAnalysis PLSFilter",
    "KDTree": "BallTree CoverTree",
    "OneRAttributeEval": "ClassifierAttributeEval",
    "GradientBoosting": "LogitBoost",
}


def nearest_to(short_name: str) -> str | None:
    """What to use in place of a Weka scheme; None if the name is not one that we know of."""
    return next((ours for ours, names in _NEAREST.items() if short_name in names.split()), None)
