"""The bundled data sets."""

import importlib.util
from functools import cache
from pathlib import Path

from wekalike.data import Instances
from wekalike.errors import FileError, did_you_mean


@cache
def _files() -> dict[str, Path]:
    spec = importlib.util.find_spec("wekalike.arff_data")
    installed = spec and spec.submodule_search_locations
    # In a checkout that is not installed, the folder stands beside the package.
    folder = Path(next(iter(installed))) if installed else Path(__file__).parents[2] / "arff_data"
    paths = sorted([*folder.glob("*.arff*"), *folder.glob("paper/*.arff*")])
    return {_name(path.relative_to(folder).as_posix()): path for path in paths}


def _name(file_name: str) -> str:
    return file_name.removesuffix(".gz").removesuffix(".arff")


def datasets() -> list[str]:
    """The names of the bundled data sets."""
    return list(_files())


def bundled_path(name: str) -> Path | None:
    """The file of a bundled set, named with or without `.arff`; None if there is none."""
    return _files().get(_name(name))


def dataset(name: str) -> Instances:
    """A bundled data set, such as `iris` or `paper/pima`, with its last attribute as the class."""
    from wekalike.io.files import read

    path = bundled_path(name)
    if path is None:
        hint = did_you_mean(name, datasets())
        raise FileError(f"No bundled data set is named '{name}'.{hint} See: wekalike datasets")
    return read(path)
