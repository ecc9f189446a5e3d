"""The one check, before any work, that no output would destroy an input or another output."""

import os
from collections.abc import Collection, Iterable
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from wekalike.errors import FileError, OptionError


class NamedFile(NamedTuple):
    """A file, and the flag or word that a message calls it by."""

    flag: str
    path: str


def check_outputs(
    inputs: Iterable[NamedFile],
    outputs: Iterable[NamedFile],
    in_place: Collection[tuple[str, str]] = (),
) -> None:
    """`in_place` has the flags of each input and output that are meant to name one file."""
    written = [each for each in outputs if each.path != "-" and not _is_device(each.path)]
    read = [each for each in inputs if os.path.isfile(each.path)]
    for output in written:
        check_folder(Path(output.path))
        for source in read:
            if (source.flag, output.flag) not in in_place and _same(source.path, output.path):
                raise OptionError(
                    f"{output.flag} would replace {source.path}, which is read as {source.flag}. "
                    "Choose another name."
                )
    for one, other in combinations(written, 2):
        if _same(one.path, other.path):
            raise OptionError(f"{one.flag} and {other.flag} name the same file. Give each its own.")


def check_folder(path: Path) -> None:
    """Refuse a file that has no place to go, before the work that would go into it."""
    if not path.parent.is_dir():
        raise FileError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.is_dir():
        raise FileError(f"Cannot write {path}: it is a folder. Name a file in it.")


def _is_device(path: str) -> bool:
    """A pipe or a device such as /dev/null, which is written to and not replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _same(one: str, other: str) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)
