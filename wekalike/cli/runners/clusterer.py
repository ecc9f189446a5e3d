"""Weka's command line for a clusterer."""

import shlex

from wekalike.cli.general import GeneralOptions, provenance, using_model, warn_if_other_scheme
from wekalike.clusterers.base import Clusterer, FittedClusterer
from wekalike.core import option
from wekalike.core.atomic import write_text
from wekalike.core.words import Words
from wekalike.data import Instances, select_range
from wekalike.data.text import cell_text
from wekalike.errors import DataError, OptionError, warn
from wekalike.io.files import read


class General(GeneralOptions):
    """Options of every clusterer:"""

    train: str | None = option("-t", "The training file, or a bundled set's name.", default=None)
    test: str | None = option("-T", "A file whose rows are also clustered.", default=None)
    class_index: str | None = option(
        "-c",
        "A class to leave out and compare with clusters: a number from 1, first, last or a name.",
        default=None,
    )
    load: str | None = option("-l", "Load the model from this file.", default=None)
    save: str | None = option("-d", "Save the model to this file.", default=None)
    listed: str | None = option(
        "-p", "Print only each row's cluster, with these attributes; 0 for none.", default=None
    )
    folds: int | None = option(
        "-x", "Folds, for density-based clusterers; no effect.", default=None
    )
    seed: int = option("-s", "Seed of those folds; no effect.", default=1)
    batch_training: bool = option(
        "-force-batch-training", "Accepted as in Weka; no effect.", default=False
    )
    report: str | None = option("--report", "Write an HTML page about the run.", default=None)

    def validate(self) -> None:
        if not self.train and not self.load:
            raise OptionError("Give a training file with -t, such as -t iris.arff.")
        if not self.train and not self.test:
            raise OptionError("-l needs data to cluster. Add -T FILE.")
        if self.load and self.train and self.listed is None:
            raise OptionError("-l loads a model, so give the data with -T, not -t.")


GENERAL = General


def run(scheme_class: type[Clusterer], args: list[str]) -> int:
    words = Words(args)
    general = General.from_words(words)
    with using_model(general.load):
        return _run(scheme_class, args, words, general)


def _run(scheme_class: type[Clusterer], args: list[str], words: Words, general: General) -> int:
    scheme = scheme_class.from_args(words.rest())
    train, test = (_read(path, general) for path in (general.train, general.test))
    data = train if test is None else test
    assert data is not None
    columns = None if general.listed is None else _listed_columns(general.listed, data)
    if general.folds is not None:
        warn("As in Weka, -x has no effect: only density-based clusterers are cross-validated.")
    if train is not None and not general.load:
        fitted = scheme.fit(train)
    else:
        fitted = _load(str(general.load), scheme_class, words.rest())
    text = _report(fitted, train, test) if columns is None else _listing(fitted, data, columns)
    if general.save:
        from wekalike.core.modelfile import save

        save(fitted, general.save)
    print(text)
    if general.report:
        from wekalike.report.cluster_page import cluster_page

        information = _information(fitted, general, data, args)
        write_text(general.report, [cluster_page(information, fitted, data)])
    return 0


def _read(path: str | None, general: General) -> Instances | None:
    if not path:
        return None
    data = read(path, general.class_index)
    if general.class_index and not (target := data.header.class_attribute).is_nominal:
        raise DataError(
            f"Clusters can be compared only with a nominal class, and '{target.name}' is "
            f"{target.type}. Choose another with -c, or turn it into labels with NumericToNominal."
        )
    return data


def _listed_columns(listed: str, data: Instances) -> list[int]:
    return [] if listed == "0" else sorted(set(select_range(listed, data.header.names)))


def _load(path: str, scheme_class: type[Clusterer], options: list[str]) -> FittedClusterer:
    from wekalike.core.modelfile import load

    if options:
        raise OptionError(f"A loaded model keeps its own options. Leave out {shlex.join(options)}.")
    fitted = load(path, FittedClusterer)
    warn_if_other_scheme(path, fitted.scheme, scheme_class)
    return fitted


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


def _information(
    fitted: FittedClusterer, general: General, data: Instances, args: list[str]
) -> dict[str, object]:
    header = fitted.header
    left_out = {} if header.class_index is None else {"Left out": header.class_attribute.name}
    return {
        "Scheme": fitted.scheme,
        "Relation": header.relation,
        "Attributes": len(header.inputs),
        **left_out,
        "Rows clustered": f"{len(data)}, of {general.test or general.train}",
        **provenance(fitted.scheme, args),
    }
