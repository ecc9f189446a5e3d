"""A clusterer's run."""

from collections.abc import Iterator
from itertools import chain

from wekalike.clusterers.base import Clusterer, FittedClusterer, IncrementalClusterer
from wekalike.clusterers.cross_validation import cross_validate_density
from wekalike.clusterers.evaluation import pooled
from wekalike.core import option
from wekalike.core.atomic import write_text
from wekalike.core.shell import shell_line
from wekalike.data import Instances, select_range
from wekalike.data.text import cell_text
from wekalike.errors import DataError, OptionError, warn
from wekalike.javacompat import fixed
from wekalike.monitor import report_progress
from wekalike.runs.base import Result, SchemeRun
from wekalike.runs.data_files import Source, input_blocks, more_blocks, read_input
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

    `cross_validated` is the log likelihood over the folds of `-x`, or None. In a streaming run,
    `test` is the first block, and the `more` that follow it pass by once.
    """

    run: "ClusterRun"

    def __init__(self, run: "ClusterRun", train: Instances | None) -> None:
        super().__init__(run)
        loaded = None if run.load is None else run.loaded()
        self._more = more = run.test_blocks(loaded.scheme if loaded else run.configured, train)
        test = next(more, None)
        data = train if test is None else test
        assert data is not None
        self.data, self.train, self.test = data, train, test
        self._columns = None if run.listed is None else _listed_columns(run.listed, data)
        report_progress("Clustering")
        self.fitted: FittedClusterer = loaded or run.fit(train)
        self.cross_validated: float | None = None
        run.check_graph(self.fitted)
        if self._columns is not None:
            self._text = _listing(self.fitted, data, self._columns, 0)
            return
        self._text = _report(self.fitted, train)
        if test is not None:
            evaluation = pooled(map(self.fitted.evaluate, chain([test], more)))
            self._text += "\n\n=== Clustering stats for testing data ===\n\n"
            self._text += f"Clustered Instances\n{evaluation}"
        if run.folds is not None and test is None and self.fitted.scheme.has_density:
            likelihood = cross_validate_density(self.fitted.scheme, data, run.folds, run.seed)
            self.cross_validated = likelihood
            self._text += f"\n{run.folds} fold CV Log Likelihood: {fixed(likelihood, 4, 6)}\n"

    def pieces(self) -> Iterator[str]:
        yield self._text
        before = len(self.data)
        for block in self._more:
            yield _listing(self.fitted, block, self._columns or [], before)
            before += len(block)
        yield "\n"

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
        result = ClusterResult(self, train)
        if self.folds is not None and result.cross_validated is None:
            warn(
                "As in Weka, -x has no effect: only density-based clusterers are cross-validated, "
                "and not with -T or -p."
            )
        return result

    def test_blocks(self, scheme: Clusterer, train: Instances | None) -> Iterator[Instances]:
        if self.test is None:
            return iter(())
        streams = self.streaming and not self.report and scheme.supports().row_independent
        if train is None:
            return map(self._with_class, input_blocks(self.test, streaming=streams))
        return map(self._with_class, more_blocks(self.test, train.header, streaming=streams))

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


def _report(fitted: FittedClusterer, train: Instances | None) -> str:
    title = "\n\n=== Clustering stats for training data ===\n\n"
    if train is None:
        return fitted.describe() + title
    if train.header.class_index is None:
        return f"{fitted}{title}Clustered Instances\n{fitted.evaluate(train)}"
    return f"{title}{fitted}Clustered Instances\n\n{fitted.evaluate(train)}"


def _listing(fitted: FittedClusterer, data: Instances, columns: list[int], before: int) -> str:
    shown, lines = data.select(columns), []
    rows = zip(fitted.assign(data).tolist(), shown.values.tolist(), strict=True)
    for number, (cluster, values) in enumerate(rows, before):
        cells = ",".join(map(cell_text, shown.attributes, values))
        name = "Unclustered" if cluster < 0 else cluster
        lines.append(f"{number} {name} {f'({cells})' if columns else ''}\n")
    return "".join(lines)
