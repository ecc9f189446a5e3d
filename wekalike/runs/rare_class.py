"""What work on a rare class starts from: one data set, and its class of interest."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wekalike.core import Filter, parse
from wekalike.core.outputs import NamedFile
from wekalike.core.shell import shell_line
from wekalike.data import Instances
from wekalike.errors import DataError
from wekalike.runs.base import R, Run
from wekalike.runs.data_files import Source, read_labelled
from wekalike.runs.options import command_option, source_name

_TO_LABELS = {"numeric": "NumericToNominal", "string": "StringToNominal"}
_MOST_CODES = 10


class RareClassData(NamedTuple):
    """If the file's class is not nominal, `labeller` is the filter that made it so."""

    data: Instances
    positive: int
    labeller: str | None


class RareClassRun(Run[R]):
    """A run on the data of one `file`, about one of its classes."""

    file: Source
    class_index: str | None = command_option("-c CLASS", "number or name; default last", None)
    positive: str | None = command_option(
        "--positive LABEL", "the class of interest (default: the rarest)", None
    )

    @property
    def file_name(self) -> str:
        return source_name(self.file)

    def read_data(self) -> RareClassData:
        """The data, and the index of the positive class. Codes such as 0 and 1 count as labels."""
        data, file = read_labelled(self.file, self.class_index), self.file_name
        if labeller := _labeller(data, file):
            labelled = parse(labeller, Filter).fit(data.with_class(None))[1]
            data = labelled.with_class(data.header.class_index)
        target = data.header.class_attribute
        if (data.class_weights() > 0).sum() < 2:
            raise DataError(f"{file}: the class '{target.name}' needs rows of two labels.")
        positive = data.positive_class(self.positive)
        if not data.class_weights()[positive] > 0:
            raise DataError(f"{file}: no row has the class '{target.labels[positive]}'.")
        return RareClassData(data, positive, labeller)

    def files(self, role: str) -> list[NamedFile]:
        reads_file = role == "read" and isinstance(self.file, str)
        return super().files(role) + [NamedFile("the data", self.file_name)] * reads_file

    def arguments(self) -> dict[str, Any]:
        return {"file": self.file_name} | super().arguments()


def _labeller(data: Instances, file: str) -> str | None:
    target = data.header.class_attribute
    if target.is_nominal:
        return None
    cure, codes = _TO_LABELS.get(target.type), np.unique(data.labelled().class_values)
    if cure and len(codes) <= _MOST_CODES and (codes == codes.round()).all():
        return f"{cure} -R {data.header.class_column + 1}"
    raise DataError(
        f"{file}: the class '{target.name}' is {target.type} with {len(codes)} values, and labels "
        f"are needed. Choose another with -c{f', or make labels with {cure}' if cure else ''}."
    )


def filter_command(spec: str, file: str, ending: str) -> tuple[str, str]:
    """The command line that filters a file into a new one, and that one's name."""
    output = f"{Path(file).stem}-{ending}.arff"
    words = ["wekalike", *spec.split(), "--full-precision", "-i", file, "-o", output]
    return shell_line(words), output
