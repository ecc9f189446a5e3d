"""Built-in schemes: experiment."""

SCHEMES: dict[str, str] = {
    "weka.experiment.Experiment": "experiment.weka_setup:WekaExperiment",
    "weka.experiment.ClassifierSplitEvaluator": "experiment.weka_setup:ClassifierSplitEvaluator",
    "weka.experiment.RegressionSplitEvaluator": "experiment.weka_setup:RegressionSplitEvaluator",
    "weka.experiment.CrossValidationResultProducer": "experiment.weka_setup:CrossValidationResultProducer",
    "weka.experiment.RandomSplitResultProducer": "experiment.weka_setup:RandomSplitResultProducer",
    "weka.experiment.CSVResultListener": "experiment.weka_setup:CSVResultListener",
    "weka.experiment.InstancesResultListener": "experiment.weka_setup:InstancesResultListener",
    "weka.experiment.PairedTTester": "experiment.weka_tester:PairedTTester",
    "weka.experiment.PairedCorrectedTTester": "experiment.weka_tester:PairedCorrectedTTester",
    "weka.experiment.ResultMatrixPlainText": "experiment.weka_matrix:ResultMatrixPlainText",
    "weka.experiment.ResultMatrixSignificance": "experiment.weka_matrix:ResultMatrixSignificance",
    "weka.experiment.ResultMatrixCSV": "experiment.weka_markup:ResultMatrixCSV",
    "weka.experiment.ResultMatrixHTML": "experiment.weka_markup:ResultMatrixHTML",
    "weka.experiment.ResultMatrixLatex": "experiment.weka_markup:ResultMatrixLatex",
}
