"""Built-in schemes: rules, neighbours and functions."""

_FUNCTIONS = "weka.classifiers.functions"

SCHEMES: dict[str, str] = {
    "weka.classifiers.rules.JRip": "classifiers.rules.jrip:JRip",
    "weka.classifiers.rules.OneR": "classifiers.rules.one_r:OneR",
    "weka.classifiers.lazy.IB1": "classifiers.lazy.ibk:IB1",
    "weka.classifiers.lazy.IBk": "classifiers.lazy.ibk:IBk",
    f"{_FUNCTIONS}.LinearRegression": "classifiers.functions.linear_regression:LinearRegression",
    f"{_FUNCTIONS}.Logistic": "classifiers.functions.logistic:Logistic",
    f"{_FUNCTIONS}.MultilayerPerceptron": "classifiers.functions.perceptron:MultilayerPerceptron",
    f"{_FUNCTIONS}.SMO": "classifiers.functions.smo:SMO",
    f"{_FUNCTIONS}.supportVector.NormalizedPolyKernel": "classifiers.functions.kernels:NormalizedPolyKernel",
    f"{_FUNCTIONS}.supportVector.PolyKernel": "classifiers.functions.kernels:PolyKernel",
    f"{_FUNCTIONS}.supportVector.Puk": "classifiers.functions.kernels:Puk",
    f"{_FUNCTIONS}.supportVector.RBFKernel": "classifiers.functions.kernels:RBFKernel",
    "weka.core.ChebyshevDistance": "neighbours.distances:ChebyshevDistance",
    "weka.core.EuclideanDistance": "neighbours.distances:EuclideanDistance",
    "weka.core.ManhattanDistance": "neighbours.distances:ManhattanDistance",
    "weka.core.MinkowskiDistance": "neighbours.distances:MinkowskiDistance",
    "weka.core.neighboursearch.KDTree": "neighbours.searches:KDTree",
    "weka.core.neighboursearch.LinearNNSearch": "neighbours.searches:LinearNNSearch",
}
