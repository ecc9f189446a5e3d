"""A clusterer's run."""

from collections.abc import Iterator

from wekalike.clusterers.base import Clusterer, FittedClusterer, IncrementalClusterer
from wekalike.clusterers.cross_validation import cross_validate_density
from wekalike.core import option
from wekalike.core.atomic import write_text
from wekalike.core.shell import shell_line
from wekalike.data import Instances, select_range
from wekalike.data.text import cell_text
from wekalike.errors import DataError, OptionError, warn
from wekalike.javacompat import fixed
from wekalike.monitor import report_progress
from wekalike.runs.base import Result, SchemeRun
from wekalike.runs.data_files import Source, read_input, read_more
from wekalike.runs.options import (
    data_option,
    load_option,
    output_option,
    report_option,
    source_name,
)
from wekalike.runs.pictures import check_diagram, plot_diagram


class ClusterResult(Result):
    """The clusters (`fitted`), and the `data` whose rows were put into them.

    `cross_validated` is the log likelihood over the folds of `-x`, or None.
    """

    run: "ClusterRun"

    def __init__(self, run: "ClusterRun", train: Instances | None, test: Instances | None) -> None:
        super().__init__(run)
        data = train if test is None else test
        assert data is not None
        self.data, self.train, self.test = data, train, test
        columns = None if run.listed is None else _listed_columns(run.listed, data)
        report_progress("Clustering")
        self.fitted: FittedClusterer = run.loaded() if run.load is not None else run.fit(train)
        self.cross_validated: float | None = None
        run.check_graph(self.fitted)
        if columns is not None:
            self._text = _listing(self.fitted, data, columns)
            return
        self._text = _report(self.fitted, train, test)
        if run.folds is not None and test is None and self.fitted.scheme.has_density:
            likelihood = cross_validate_density(self.fitted.scheme, data, run.folds, run.seed)
            self.cross_validated = likelihood
            self._text += f"\n{run.folds} fold CV Log Likelihood: {fixed(likelihood, 4, 6)}\n"

    def pieces(self) -> Iterator[str]:
        yield f"{self._text}\n"

    def write_files(self) -> None:
        if self.run.save:
            from wekalike.core.modelfile import save

            save(self.fitted, self.run.save)
        if self.run.graph:
            write_text(self.run.graph, [self.fitted.graph() or "", "\n"])
        if self.run.plot and (diagram := self.fitted.diagram()):
            plot_diagram(diagram, self.run.plot)
        super().write_files()

    def page(self) -> str:
        from wekalike.report.cluster_page import cluster_page

        return cluster_page(self.facts(), self.fitted, self.data)

    def facts(self) -> dict[str, object]:
        header, run = self.fitted.header, self.run
        left_out = {} if header.class_index is None else {"Left out": header.class_attribute.name}
        source = next(each for each in (run.test, run.train) if each is not None)
        return {
            "Scheme": self.fitted.scheme,
            "Relation": header.relation,
            "Attributes": len(header.inputs),
            **left_out,
            "Rows clustered": f"{len(self.data)}, of {source_name(source)}",
            **super().facts(),
        }


class ClusterRun(SchemeRun[ClusterResult]):
    """Build or load a clusterer, and put rows into its clusters."""

    runs = Clusterer
    in_place = (("-l", "-d"),)

    train: Source | None = data_option("-t", "The training file, or a bundled set's name.")
    test: Source | None = data_option("-T", "A file whose rows are also clustered.")
    class_index: str | None = option(
        "-c",
        "A class to leave out and compare with clusters: a number from 1, first, last or a name.",
        default=None,
    )
    load: str | FittedClusterer | None = load_option()
    save: str | None = output_option("-d", "Save the model to this file.")
    listed: str | None = option(
        "-p", "Print only each row's cluster, with these attributes; 0 for none.", default=None
    )
    folds: int | None = option(
        "-x", "Also cross-validate the log likelihood of a density-based clusterer.", default=None
    )
    seed: int = option("-s", "Seed of those folds.", default=1)
    batch_training: bool = option(
        "-force-batch-training",
        "Give Canopy or Cobweb all rows at once, and not one by one.",
        default=False,
    )
    graph: str | None = output_option("-g", "Write the tree of clusters to this text file.")
    plot: str | None = output_option("--plot", "Draw the tree of clusters in this picture file.")
    report: str | None = report_option()

    def validate(self) -> None:
        trains, loads = self.train is not None, self.load is not None
        if not trains and not loads:
            raise OptionError("Give a training file with -t, such as -t iris.arff.")
        if not trains and self.test is None:
            raise OptionError("-l needs data to cluster. Add -T FILE.")
        if loads and trains and self.listed is None:
            raise OptionError("-l loads a model, so give the data with -T, not -t.")

    def compute(self) -> ClusterResult:
        train = None if self.train is None else self._with_class(read_input(self.train))
        test = None
        if self.test is not None:
            rows = read_input(self.test) if train is None else read_more(self.test, train.header)
            test = self._with_class(rows)
        result = ClusterResult(self, train, test)
        if self.folds is not None and result.cross_validated is None:
            warn(
                "As in Weka, -x has no effect: only density-based clusterers are cross-validated, "
                "and not with -T or -p."
            )
        return result

    def fit(self, train: Instances | None) -> FittedClusterer:
        scheme: Clusterer = self.configured
        assert train is not None
        if isinstance(scheme, IncrementalClusterer) and not self.batch_training:
            return scheme.fit_incrementally(train)
        return scheme.fit(train)

    def check_graph(self, fitted: FittedClusterer) -> None:
        name = fitted.scheme.short_name()
        if self.graph and fitted.graph() is None:
            raise OptionError(f"{name} has no tree for -g to write. Leave out -g.")
        if self.plot:
            check_diagram(fitted.diagram(), name)

    def loaded(self) -> FittedClusterer:
        if options := shell_line(self.typed_options):
            raise OptionError(f"A loaded model keeps its own options. Leave out {options}.")
        fitted: FittedClusterer = self.load_model(self.load, FittedClusterer)
        return fitted

    def _with_class(self, data: Instances) -> Instances:
        # As in Weka, a class that the file marks is left out of the clustering too.
        data = data.with_class(self.class_index) if self.class_index else data
        target = None if data.header.class_index is None else data.header.class_attribute
        if target and not target.is_nominal:
            raise DataError(
                f"Clusters can be compared only with a nominal class, and '{target.name}' is "
                f"{target.type}. Choose another with -c, or turn it into labels with "
                "NumericToNominal."
            )
        return data


def _listed_columns(listed: str, data: Instances) -> list[int]:
    return [] if listed == "0" else sorted(set(select_range(listed, data.header.names)))


def _report(fitted: FittedClusterer, train: Instances | None, test: Instances | None) -> str:
    title = "\n\n=== Clustering stats for training data ===\n\n"
    if train is None:
        text = fitted.describe() + title
    elif train.header.class_index is None:
        text = f"{fitted}{title}Clustered Instances\n{fitted.evaluate(train)}"
    else:
        text = f"{title}{fitted}Clustered Instances\n\n{fitted.evaluate(train)}"
    if test is not None:
        text += "\n\n=== Clustering stats for testing data ===\n\n"
        text += f"Clustered Instances\n{fitted.evaluate(test)}"
    return text


def _listing(fitted: FittedClusterer, data: Instances, columns: list[int]) -> str:
    shown, lines = data.select(columns), []
    rows = zip(fitted.assign(data).tolist(), shown.values.tolist(), strict=True)
    for number, (cluster, values) in enumerate(rows):
        cells = ",".join(map(cell_text, shown.attributes, values))
        name = "Unclustered" if cluster < 0 else cluster
        lines.append(f"{number} {name} {f'({cells})' if columns else ''}\n")
    return "".join(lines)
