"""Weka's serialized data sets."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from wekalike.core import Loader, Saver
from wekalike.data import Instances
from wekalike.errors import OptionError


class SerializedInstancesLoader(Loader, name="weka.core.converters.SerializedInstancesLoader"):
    """Read a data set that Weka saved as Java objects. It needs the extra `java`."""

    extensions = (".bsi", ".bsi.gz")

    def load(self, path: Path) -> Instances:
        from wekalike.java_models.files import load_data

        return load_data(str(path)).with_class(None)


class SerializedInstancesSaver(Saver, name="weka.core.converters.SerializedInstancesSaver"):
    """Write a data set as the Java objects that Weka reads. Dates are refused."""

    extensions = (".bsi", ".bsi.gz")

    def text(self, data: Instances) -> Iterator[str]:
        raise OptionError("A .bsi file is not text, so it is not printed. Name one with -o.")

    def files(self, data: Instances, path: Path) -> Mapping[Path, Iterable[str | bytes]]:
        from wekalike.java_models.writing import stream_of

        return {path: stream_of(data)}
