"""A classifier's run: Weka's flags, and the checks of them and of the data."""

from wekalike.core import Classifier, Fitted, Updateable, nested, option
from wekalike.errors import DataError, OptionError, warn
from wekalike.evaluation.leaks import warn_if_oversampled
from wekalike.evaluation.listings import PlainText, PredictionOutput
from wekalike.evaluation.text import Layout
from wekalike.runs.base import SchemeRun
from wekalike.runs.classify_result import ClassifyResult
from wekalike.runs.classify_streamed import StreamedResult
from wekalike.runs.data_files import Source
from wekalike.runs.options import data_option, load_option, output_option, report_option


class ClassifyRun(SchemeRun[ClassifyResult]):
    """Train or load a classifier, and test it."""

    runs = Classifier
    in_place = (("-l", "-d"),)

    train: Source | None = data_option("-t", "The training file, or a bundled set's name.")
    test: Source | None = data_option("-T", "A test file, in place of cross-validation.")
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
    costs: str | None = option(
        "-m", "A cost matrix file, to report costs.", default=None, file="read"
    )
    load: str | Fitted | None = load_option()
    save: str | None = output_option("-d", "Save the model to this file.")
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
    threshold_file: str | None = output_option(
        "-threshold-file", "Write a class's threshold curve to this ARFF or CSV file."
    )
    threshold_label: str | None = option(
        "-threshold-label", "The class of that curve; the first if not given.", default=None
    )
    old_class_details: bool = option("-i", "No effect: an old Weka needed it.", default=False)
    plot: str | None = output_option("--plot", "Draw the tree or network to a .svg, .png or .pdf.")
    tables: bool = option("--tables", "Print a network's probability tables too.", default=False)
    metrics: str | None = option(
        "--metrics", "Add measures for each class: all, or a list such as f2,mcc.", default=None
    )
    report: str | None = report_option()

    def validate(self) -> None:
        split, folds = self.split is not None, self.folds is not None
        trains, tests, loads = (each is not None for each in (self.train, self.test, self.load))
        listing = self.listed is not None or self.classifications is not None
        untested = self.no_cv and self.no_training_figures
        refusals = {
            "Give a training file with -t, such as -t iris.arff": not trains and not loads,
            "-l needs data to test the model on. Add -T FILE": not (
                trains or tests or self.graph or self.plot or self.tables
            ),
            "-T tests on a file, so leave out -no-cv and -split-percentage": tests
            and (self.no_cv or split),
            "-x and -split-percentage exclude each other. Choose one": folds and split,
            "A loaded model cannot be cross-validated. Use -T, not -x": loads and folds,
            "A loaded model cannot be tested on a split. Use -T": loads and split,
            "--report needs data to test the model on. Add -T FILE": self.report
            and not (trains or tests),
            "-preserve-order needs -split-percentage": self.preserve_order and not split,
            "-distribution needs -p. Add -p 0": self.distribution and self.listed is None,
            "-p and -classifications exclude each other": self.listed and self.classifications,
            "-k needs the class shares of the training data. Add -t": self.information
            and not trains,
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

    def loaded(self) -> Fitted:
        data = self.train if self.test is None else self.test
        fitted: Fitted = self.load_model(self.load, Fitted, data)
        if self.typed_options and self.configured != fitted.scheme:
            raise OptionError(
                "A loaded model keeps the options it was trained with. "
                f"Leave out: {' '.join(self.typed_options)}"
            )
        return fitted

    def compute(self) -> ClassifyResult:
        """Every input is read and checked here. The result does the rest as its text needs it."""
        result = self._result_class()(self)
        self._check_inputs(result)
        self._check_extras(result)
        return result

    def _result_class(self) -> type[ClassifyResult]:
        if self._named and getattr(self._named[0], "maps_inputs", False):
            from wekalike.runs.classify_mapped import MappedResult

            return MappedResult
        needs_rows = self.report or self.margins or self.threshold_file or self.metrics is not None
        return StreamedResult if self.streaming and not needs_rows else ClassifyResult

    def _check_inputs(self, result: ClassifyResult) -> None:
        target = result.header.class_attribute
        _ = result.test, result.costs, self.layout()
        if listing := self.listing():
            listing.shown_columns(result.header)
        if result.train is not None and self.load is None:
            scheme, splits = result.scheme, result.mode in ("cross-validation", "test split")
            if (
                isinstance(scheme, Updateable)
                and not self.batch_training
                and (self.graph or not splits)
            ):
                scheme.admit_stream(result.train)
            else:
                scheme.admit(result.train)
            if not self.graph:
                self._check_splits(result, len(result.train))
        if target.is_nominal and len(target.labels) == 1:
            warn(
                f"The class '{target.name}' has one label, so every prediction is right and the "
                "relative errors are NaN. If it is the wrong column, choose another with -c."
            )
        if (self.margins or self.threshold_file) and not target.is_nominal:
            raise DataError(
                f"-r and -threshold-file need a nominal class, and '{target.name}' is not."
            )
        if self.threshold_label not in (None, *target.labels):
            raise OptionError(f"-threshold-label must be one of {', '.join(target.labels)}.")

    def _check_splits(self, result: ClassifyResult, rows: int) -> None:
        if result.mode in ("cross-validation", "test split"):
            warn_if_oversampled(result.header, result.scheme)
        if result.mode == "cross-validation" and self.fold_count > rows:
            raise DataError(
                f"Cannot make {self.fold_count} folds from {rows} rows. "
                "Ask for fewer with -x, or add -no-cv."
            )

    def _check_extras(self, result: ClassifyResult) -> None:
        """Refuse what our long flags cannot do, before anything is printed."""
        name = result.scheme.short_name()
        if self.metrics is not None:
            from wekalike.evaluation.measure_text import listed_measures

            listed_measures(self.metrics)
            if not result.header.class_attribute.is_nominal:
                raise OptionError(
                    "--metrics needs a nominal class. Leave it out, or choose one with -c."
                )
        if self.plot:
            from wekalike.runs.pictures import check_diagram

            check_diagram(result.fitted.diagram(), name)
        if self.tables and result.fitted.tables_text() is None:
            raise OptionError(f"{name} has no probability tables for --tables. BayesNet has.")
