"""Reading a folder of text files, with a subfolder for each class."""

import codecs
import os
import re
from itertools import zip_longest
from pathlib import Path

import numpy as np

from wekalike import limits
from wekalike.core import Loader, option
from wekalike.data import Attribute, Header, Instances
from wekalike.errors import FileError, OptionError, warn


def _charset(name: str) -> str:
    try:
        "".encode(codecs.lookup(name).name)
    except LookupError:
        raise ValueError(f"must name a character set, such as UTF-8, not {name!r}") from None
    return name


class TextDirectoryLoader(Loader, name="weka.core.converters.TextDirectoryLoader"):
    """Read a folder with a subfolder for each class, in which each file is one row's text."""

    debug: bool = option("-D", "Accepted as in Weka; no effect.", default=False)
    output_filename: bool = option("-F", "Add an attribute with each file's path.", default=False)
    directory: str = option("-dir", "The folder.", default=".")
    char_set: str = option(
        "-charset", "The files' character set.", default="UTF-8", always=False, convert=_charset
    )

    def source(self, given: str | None) -> Path:
        if given and self.directory != ".":
            raise OptionError(f"TextDirectoryLoader reads one folder, but was also given {given}.")
        return Path(given or self.directory)

    def load(self, path: Path) -> Instances:
        folder = Path(os.path.abspath(path))
        try:
            labels, rows = _listing(folder)
            limits.TEXT_BYTES.check(sum(file.stat().st_size for file, _ in rows), str(path))
            texts = [self._text(file) for file, _ in rows]
        except OSError as error:
            raise FileError(f"Cannot read {error.filename}: {error.strerror}.") from None
        attributes = [Attribute("text", "string", tuple(texts))]
        if self.output_filename:
            attributes.append(Attribute("filename", "string", tuple(str(file) for file, _ in rows)))
        columns = [list(range(len(rows)))] * len(attributes) + [[code for _, code in rows]]
        header = Header(
            re.sub(r"[/\\:]", "_", str(folder)),
            (*attributes, Attribute.nominal("@@class@@", labels)),
        )
        return Instances(header, np.array(columns, dtype=float).T)

    def _text(self, file: Path) -> str:
        raw = file.read_bytes()
        try:
            return raw.decode(self.char_set).removeprefix("\ufeff")
        except UnicodeError:
            raise FileError(
                f"{file} is not {self.char_set} text. Remove it, or name the character set of "
                "the files, as with -charset ISO-8859-1."
            ) from None


def _listing(folder: Path) -> tuple[list[str], list[tuple[Path, int]]]:
    """The labels, and each file with its class. As in Weka, the classes take turns."""
    classes = [each for each in _visible(folder) if each.is_dir()]
    if not classes:
        raise FileError(f"{folder} has no subfolders. Put the files of each class in one.")
    files = []
    for code, subfolder in enumerate(classes):
        inside = _visible(subfolder)
        if deeper := next((each for each in inside if each.is_dir()), None):
            warn(f"Folders inside a class's folder are not read, such as {deeper}.")
        files.append([(each, code) for each in inside if each.is_file()])
    rows = [row for turn in zip_longest(*files) for row in turn if row]
    return [each.name for each in classes], rows


def _visible(folder: Path) -> list[Path]:
    """In order of name, and without the likes of .DS_Store and .git."""
    return sorted(each for each in folder.iterdir() if not each.name.startswith("."))
