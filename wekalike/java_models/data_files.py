"""Weka's serialized data sets."""

from pathlib import Path

from wekalike.core import Loader
from wekalike.data import Instances


class SerializedInstancesLoader(Loader, name="weka.core.converters.SerializedInstancesLoader"):
    """Read a data set that Weka saved as Java objects. It needs the extra `java`."""

    extensions = (".bsi", ".bsi.gz")

    def load(self, path: Path) -> Instances:
        from wekalike.java_models.files import load_data

        return load_data(str(path)).with_class(None)
