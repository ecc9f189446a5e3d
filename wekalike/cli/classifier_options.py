"""The flags that every classifier's command line takes."""

from wekalike.cli.general import GeneralOptions
from wekalike.core import nested, option
from wekalike.errors import OptionError
from wekalike.evaluation.listings import PlainText, PredictionOutput
from wekalike.evaluation.text import Layout


class General(GeneralOptions):
    """Options of every classifier:"""

    train: str | None = option("-t", "The training file, or a bundled set's name.", default=None)
    test: str | None = option("-T", "A test file, in place of cross-validation.", default=None)
    class_index: str | None = option(
        "-c", "The class: a number from 1, first, last (the default) or a name.", default=None
    )
    folds: int | None = option(
        "-x", "Cross-validation folds; 10 if not given.", default=None, min=2
    )
    seed: int = option("-s", "Seed of the folds or the split.", default=1)
    no_cv: bool = option("-no-cv", "Do not cross-validate.", default=False)
    split: float | None = option(
        "-split-percentage", "Train on this percentage, and test on the rest.", default=None
    )
    preserve_order: bool = option("-preserve-order", "Split without shuffling.", default=False)
    batch_training: bool = option(
        "-force-batch-training", "Train an updateable scheme on all rows at once.", default=False
    )
    costs: str | None = option("-m", "A cost matrix file, to report costs.", default=None)
    load: str | None = option("-l", "Load the model from this file.", default=None)
    save: str | None = option("-d", "Save the model to this file.", default=None)
    no_model: bool = option("-o", "Do not print the model.", default=False)
    no_training_figures: bool = option("-v", "Do not test on the training data.", default=False)
    split_models: bool = option(
        "-output-models-for-training-splits", "Print each fold's model.", default=False
    )
    no_class_details: bool = option(
        "-do-not-output-per-class-statistics", "Leave out the per-class table.", default=False
    )
    information: bool = option("-k", "Add the information-theoretic figures.", default=False)
    toggle: str = option(
        "-toggle", "Figures to turn on or off, such as Coverage,Kappa.", default=""
    )
    no_predictions: bool = option(
        "-no-predictions", "Leave out the areas under the curves.", default=False
    )
    margins: bool = option("-r", "Print only the cumulative margin distribution.", default=False)
    graph: bool = option("-g", "Print only the model's graph.", default=False)
    classifications: PredictionOutput | None = nested(
        "-classifications",
        "Print only the predictions: PlainText, CSV, HTML or Null.",
        default=None,
    )
    listed: str | None = option(
        "-p", "Print only the predictions, with these attributes; 0 for none.", default=None
    )
    distribution: bool = option("-distribution", "With -p, show every probability.", default=False)
    threshold_file: str | None = option(
        "-threshold-file", "Write a class's threshold curve to this ARFF or CSV file.", default=None
    )
    threshold_label: str | None = option(
        "-threshold-label", "The class of that curve; the first if not given.", default=None
    )
    old_class_details: bool = option("-i", "No effect: an old Weka needed it.", default=False)
    plot: str | None = option(
        "--plot", "Draw the tree or network to a .svg, .png or .pdf.", default=None
    )
    tables: bool = option("--tables", "Print a network's probability tables too.", default=False)
    metrics: str | None = option(
        "--metrics", "Add measures for each class: all, or a list such as f2,mcc.", default=None
    )
    report: str | None = option("--report", "Write an HTML page about the run.", default=None)

    def validate(self) -> None:
        split, folds = self.split is not None, self.folds is not None
        listing = self.listed is not None or self.classifications is not None
        untested = self.no_cv and self.no_training_figures
        refusals = {
            "Give a training file with -t, such as -t iris.arff": not self.train and not self.load,
            "-l needs data to test the model on. Add -T FILE": not (
                self.train or self.test or self.graph or self.plot or self.tables
            ),
            "-T tests on a file, so leave out -no-cv and -split-percentage": self.test
            and (self.no_cv or split),
            "-x and -split-percentage exclude each other. Choose one": folds and split,
            "A loaded model cannot be cross-validated. Use -T, not -x": self.load and folds,
            "A loaded model cannot be tested on a split. Use -T": self.load and split,
            "--report needs data to test the model on. Add -T FILE": self.report
            and not (self.train or self.test),
            "-preserve-order needs -split-percentage": self.preserve_order and not split,
            "-distribution needs -p. Add -p 0": self.distribution and self.listed is None,
            "-p and -classifications exclude each other": self.listed and self.classifications,
            "-k needs the class shares of the training data. Add -t": self.information
            and not self.train,
            "-threshold-file cannot go with a listing of predictions": self.threshold_file
            and listing,
            "-threshold-file needs a test, but -v and -no-cv leave none": self.threshold_file
            and untested,
            "-threshold-label needs -threshold-file": self.threshold_label
            and not self.threshold_file,
        }
        for message, refused in refusals.items():
            if refused:
                raise OptionError(message + ".")

    @property
    def fold_count(self) -> int:
        return self.folds or 10

    def listing(self) -> PredictionOutput | None:
        if self.listed is None:
            return self.classifications
        return PlainText(attributes=self.listed, output_distribution=self.distribution)

    def layout(self) -> Layout:
        return Layout(
            information=self.information,
            per_class=not self.no_class_details,
            areas=not self.no_predictions,
            hidden=Layout.toggled(self.toggle),
        )
