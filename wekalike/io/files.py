"""Reading and writing a data file in the format that its name says."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from wekalike import limits
from wekalike.core import Loader, Saver, registry
from wekalike.core.atomic import write_files
from wekalike.data import Instances
from wekalike.errors import FileError, did_you_mean, warn
from wekalike.io.arff_reader import arff_blocks, read_arff
from wekalike.io.datasets import bundled_path, datasets
from wekalike.io.savers import with_chosen_class
from wekalike.io.source import Source, opened

if TYPE_CHECKING:
    from wekalike.io.csv_reader import CSVLoader, Types

Format = TypeVar("Format", Loader, Saver)
# Names that promise a format, so that ARFF under them would mislead.
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".parquet")
_SVM_LIGHT = re.compile(r"(?:#.*+\n)*+[+-]?[\d.]++(?: qid:\d++)?(?: \d++:[-\w.]++)++ *+[#\n]")


def read(path: str | os.PathLike[str], class_index: int | str | None = "") -> Instances:
    """Read a data file, or the bundled set of that name if there is no such file.

    The ending of the name picks the format, which may be gzipped or a plugin's. `class_index` is
    an index from 0, a column's name, `first`, `last` or None. Without it, the class is the one
    that the file marks, as XRFF does, or else the last attribute.
    """
    data = read_as_marked(path)
    return with_chosen_class(data, None) if class_index == "" else data.with_class(class_index)


def read_as_marked(path: str | os.PathLike[str]) -> Instances:
    """Read a data file, which has a class only if its format marks one."""
    found = located(path)
    loader = format_of(found, Loader)
    return loader().load(found) if loader else read_text(found)


def located(path: str | os.PathLike[str]) -> Path:
    """The file itself, or else the bundled set of that name."""
    name = os.fspath(path)
    if os.path.exists(name) and not os.path.isdir(name):
        return Path(name)
    if found := bundled_path(name):
        return found
    if os.path.isdir(name):
        raise FileError(f"Cannot read {name}: it is a folder. Name a file in it.")
    folder, base = os.path.split(name)
    near = os.listdir(folder or ".") if os.access(folder or ".", os.R_OK | os.X_OK) else []
    hint = did_you_mean(base, near[:2000]) or did_you_mean(base.removesuffix(".arff"), datasets())
    raise FileError(f"Cannot read {name}: there is no such file.{hint}")


def read_text(path: Path | None, types: "Types | None" = None) -> Instances:
    """Read ARFF or CSV, whichever the text is, from a file or with None from standard input."""
    with opened(path) as source:
        return (
            read_arff(source) if _starts_as_arff(source) else _csv(source, path).read(source, types)
        )


def read_blocks(
    path: str | os.PathLike[str], class_index: int | str | None = ""
) -> Iterator[Instances]:
    """`read` in blocks of rows, for ARFF and CSV files that are larger than memory.

    A file of a few megabytes is one block. The limits on the size of a file do not apply.
    """
    for block in blocks_as_marked(located(path)):
        yield with_chosen_class(block, None) if class_index == "" else block.with_class(class_index)


def blocks_as_marked(path: Path | None, types: "Types | None" = None) -> Iterator[Instances]:
    """The blocks of a file or, with None, of standard input. `types` is for CSV."""
    loader = format_of(path, Loader) if path else None
    if path and loader:
        typed = types is not None and loader.short_name() == "CSVLoader"
        yield from loader().blocks(path, types) if typed else loader().blocks(path)  # type: ignore[call-arg]
        return
    with opened(path, limited=False) as source:
        if _starts_as_arff(source):
            yield from arff_blocks(source, limits.held_cells())
        elif path and path.is_file():
            yield from _csv(source, path).blocks(path, types)
        else:
            # A pipe cannot be read twice.
            source.limited = True
            yield _csv(source, path).read(source, types)


def _starts_as_arff(source: Source) -> bool:
    return source.first_block.lstrip()[:1] in ("%", "@")


def _csv(source: Source, path: Path | None) -> "CSVLoader":
    """The loader for text that no other claims."""
    if path and path.suffix.lower() not in ("", ".txt", ".tab", ".dat", ".data"):
        raise FileError(
            f"Cannot read {path}: no loader reads {path.suffix} files. "
            "Save it as CSV or ARFF, or install a plugin for the format."
        )
    if _SVM_LIGHT.match(source.first_block):
        warn(f"{source.name} is read as CSV. If it is SVMLight's, end its name in .svmlight.")
    from wekalike.io.csv_reader import CSVLoader

    return CSVLoader()


def write(data: Instances, path: str | os.PathLike[str], *, full_precision: bool = False) -> None:
    """Write a data file, replacing it atomically.

    The ending of the name picks the format; an unknown one gives ARFF. Numbers are rounded to 6
    decimals as in Weka, unless `full_precision`.
    """
    write_files(saver_for(path, full_precision=full_precision).files(data, Path(path)))


def saver_for(path: str | os.PathLike[str], **settings: object) -> Saver:
    """The saver for a file's name, with those of the settings that it has."""
    from wekalike.io.arff_writer import ArffSaver

    claimed, ending = format_of(path, Saver), Path(path).suffix.lower()
    if claimed is None and ending in _OTHER_FORMATS:
        raise FileError(f"Cannot write {path}: no saver writes {ending} files. Use .csv or .arff.")
    saver = (claimed or ArffSaver)()
    if os.fspath(path).lower().endswith((".tsv", ".tsv.gz")):
        settings["field_separator"] = r"\t"
    return saver.replace(**{name: settings[name] for name in settings.keys() & saver.settings()})


def format_of(path: str | os.PathLike[str], kind: type[Format]) -> type[Format] | None:
    """The loader or saver that claims the ending of a name."""
    name = os.fspath(path).lower()
    return next((each for each in _formats(kind) if name.endswith(each.extensions)), None)


def _formats(kind: type[Format]) -> Iterator[type[Format]]:
    """Built-in formats one by one, so that ARFF imports no other; only then those of plugins."""
    names = (name for name in registry.builtin_names() if name.endswith(kind.__name__))
    yield from (registry.find(name, kind) for name in names)
    yield from registry.plugin_schemes(kind)
