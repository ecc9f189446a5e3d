"""C4.5's pair of files: STEM.names declares the classes and attributes, and STEM.data has rows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wekalike import limits
from wekalike.core import Saver, option
from wekalike.data import Attribute, Header, Instances
from wekalike.errors import DataError, FileError, OptionError
from wekalike.io.rows import arff_word
from wekalike.io.savers import CLASS_HELP, check_holds, with_chosen_class
from wekalike.io.source import Source, opened, shown
from wekalike.io.translated import (
    Line,
    TextLoader,
    declaration,
    length_fault,
    numbered_lines,
    read_translated,
)
from wekalike.javacompat import java_double
from wekalike.monitor import checkpoint

_BEFORE_COMMENT = re.compile(r"(?:[^|\\]|\\.?)*+")
_NAMED = re.compile(r"((?:[^:\\]|\\.)*+):(.*)")
_PARTS = re.compile(r"((?:[^,\\]|\\.?)*+),")
_TRIMMED = re.compile(r"[ \t]*+((?:[ \t]*+(?:[^ \t\\]|\\.?))*+)")
_NEEDS_BACKSLASH = re.compile(r"[,:|\\]|^[ \t]|[ \t.]\Z|^\?\Z")
_NAMES_FORM = (
    "The first line lists the classes, and each other is like `age: continuous.` or "
    "`sex: f, m.` If this file is only prose, read the .data file as CSV"
)


def file_pair(path: Path) -> tuple[Path, Path]:
    """The files of names and of rows, of which `path` is one, or the stem."""
    found = re.fullmatch(r"(?is)(.*?)(\.names|\.data|\.test)?(\.gz)?", path.name)
    stem, ending, packed = found.groups("") if found else ("", "", "")

    def sibling(wanted: str) -> Path:
        spellings = (wanted.upper(), wanted) if ending.isupper() else (wanted, wanted.upper())
        paths = [path.with_name(stem + each + packed) for each in spellings]
        return next(filter(Path.exists, paths), paths[0])

    if ending.lower() == ".names":
        return path, sibling(".data")
    return sibling(".names"), path if ending else sibling(".data")


class _Names(NamedTuple):
    """What a names file says: a header, and which values of a row are in it."""

    header: Header
    used: list[bool]


class C45Loader(TextLoader, name="weka.core.converters.C45Loader"):
    """Reads C4.5's files STEM.names and STEM.data, given either. It also takes STEM.test."""

    extensions = (".names", ".names.gz")

    def load(self, path: Path) -> Instances:
        return super().load(path) if path == file_pair(path)[0] else self._joined(*file_pair(path))

    def read(self, source: Source) -> Instances:
        return _with_rows(_read_names(source), file_pair(Path(source.name))[1])

    def _joined(self, names: Path, rows: Path) -> Instances:
        with opened(names) as source:
            return _with_rows(_read_names(source), rows)


def _words(text: str) -> list[str]:
    """The words between commas, trimmed, with their backslashes."""
    if "\\" not in text:
        return [word.strip(" \t") for word in text.split(",")]
    return [found[1] for part in _PARTS.findall(text + " ,") if (found := _TRIMMED.match(part))]


def _plain(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word) if "\\" in word else word


def _content(line: str) -> str:
    """A line without its comment, its margins and its full stop."""
    if "\\" not in line:
        return line.partition("|")[0].strip(" \t").removesuffix(".")
    found = _BEFORE_COMMENT.match(line)
    trimmed = _TRIMMED.match(found[0]) if found else None
    text = trimmed[1] if trimmed else ""
    backslashes = len(text[:-1]) - len(text[:-1].rstrip("\\"))
    return text if backslashes % 2 else text.removesuffix(".")


def _entries(source: Source) -> Iterator[Line]:
    """The declarations. One goes on to the next line after a comma or its colon."""
    start, held = 0, list[str]()
    for number, line in numbered_lines(source):
        if text := _content(line):
            start = start if held else number
            held.append(text)
            if not re.search(r"(?<!\\)(\\\\)*+[,:]\Z", text):
                yield start, "".join(held)
                held = []
    if held:
        raise source.fault(start, "the file ends in the middle of this declaration")


def _read_names(source: Source) -> _Names:
    entries = _entries(source)
    first, listed = next(entries, (1, ""))
    classes = [_plain(word) for word in _words(listed)]
    stem = re.sub(r"(?i)\.names(\.gz)?$", "", Path(source.name).name)
    lines, used, names = [(first, f"@relation {arff_word(stem)}")], [], []
    for number, text in entries:
        if not (found := _NAMED.fullmatch(text)):
            raise source.fault(number, f"{shown(text)} has no colon. {_NAMES_FORM}")
        name, labels = _plain(",".join(_words(found[1]))), _words(found[2])
        kind = labels[0].lower() if len(labels) == 1 else ""
        used.append(kind != "ignore")
        if used[-1]:
            names.append(name)
            open_ended = re.fullmatch(r"discrete\s+\d+", kind)
            kind = "numeric" if kind == "continuous" else "string" if open_ended else "nominal"
            lines.append((number, declaration(name, kind, map(_plain, labels))))
    if not listed or _NAMED.fullmatch(listed):
        raise source.fault(first, f"expected the classes. {_NAMES_FORM}")
    # C5.0's files name an attribute as the class, where C4.5's list its labels.
    named = len(classes) == 1 and classes[0] in names
    if not named:
        lines.append((first, declaration(_unused("Class", names), "nominal", classes)))
        used.append(True)
    header = read_translated(source, [*lines, (first, "@data")]).header
    return _Names(header.with_class(names.index(classes[0]) if named else -1), used)


def _unused(name: str, taken: list[str]) -> str:
    return _unused(name + "_", taken) if name in taken else name


def _with_rows(names: _Names, path: Path) -> Instances:
    if not path.exists():
        raise FileError(f"Cannot read {path}, which must hold the rows that the names describe.")
    with opened(path) as source:
        data = read_translated(source, _rows(source, names))
    # The labels of a `discrete` attribute are those that the rows hold.
    strings = {j: a for j, a in enumerate(data.attributes) if a.type == "string"}
    nominal = {j: replace(attribute, type="nominal") for j, attribute in strings.items()}
    return data.with_columns({}, nominal).with_class(names.header.class_index)


def _rows(source: Source, names: _Names) -> Iterator[Line]:
    yield 1, f"@relation {arff_word(names.header.relation)}"
    yield from ((1, declaration(a.name, a.type, a.labels)) for a in names.header.attributes)
    yield 1, "@data"
    for number, line in numbered_lines(source):
        if text := _content(line):
            words = _words(text)
            if len(words) != len(names.used):
                fault = length_fault(len(words), len(names.used))
                raise source.fault(number, f"{fault}. Part them by commas, with ? for missing")
            kept = (word for word, used in zip(words, names.used, strict=True) if used)
            yield number, ",".join("?" if w == "?" else arff_word(_plain(w)) for w in kept)


class C45Saver(Saver, name="weka.core.converters.C45Saver"):
    """Writes C4.5's files STEM.names and STEM.data. The class comes last, and loses its name."""

    extensions = C45Loader.extensions
    class_index: str | None = option("-c", CLASS_HELP, default=None)

    def text(self, data: Instances) -> Iterator[str]:
        raise OptionError("C4.5's format is two files, so it cannot be printed. Add -o STEM.names.")

    def files(self, data: Instances, path: Path) -> Mapping[Path, Iterable[str | bytes]]:
        data = with_chosen_class(data, self.class_index)
        check_holds(data, "C4.5's format", ("numeric", "nominal", "date"), missing=True)
        limits.CELLS.check(len(data) * len(data.attributes), "Writing this data in full")
        target = data.header.class_attribute
        if not target.is_nominal:
            raise DataError(
                f"C4.5's format needs a nominal class, but {shown(target.name)} is {target.type}. "
                "Choose another with C45Saver -c, or discretize it."
            )
        data = data.select([*data.header.inputs, data.header.class_column])
        lines = [f"{_escaped(a.name)}: {_kind(a)}.\n" for a in data.attributes[:-1]]
        names, rows = file_pair(path)
        return {names: [f"{_kind(target)}.\n", *lines], rows: _written_rows(data)}


def _escaped(text: str) -> str:
    if not text or "\n" in text or "\r" in text:
        raise DataError(f"C4.5's format cannot hold the name or label {shown(text)}. Write ARFF.")
    return _NEEDS_BACKSLASH.sub(r"\\\g<0>", text)


def _kind(attribute: Attribute) -> str:
    if not attribute.is_nominal:
        return "continuous"
    # A backslash keeps a lone label such as `ignore` from being taken for a keyword.
    listed = ",".join(map(_escaped, attribute.labels or ("",)))
    return re.sub(r"(?i)^(?=(continuous|ignore|discrete\s+\d+)$)", r"\\", listed)


def _written_rows(data: Instances) -> Iterator[str]:
    labels = [list(map(_escaped, attribute.labels)) for attribute in data.attributes]

    def spelled(words: list[str], value: float) -> str:
        return "?" if value != value else words[int(value)] if words else java_double(value)

    for block in data.blocks(1 << 16):
        checkpoint()
        yield "".join(",".join(map(spelled, labels, row)) + "\n" for row in block.values.tolist())
