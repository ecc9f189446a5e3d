"""Checksums, by which results are known to come from the same data."""

import gzip
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wekalike.data import Instances
from wekalike.io.datasets import bundled_path


def checksums(data: Instances, path: str) -> tuple[str, tuple[str, ...]]:
    """The SHA-256 of the data's file, and those of its text with LF and with CRLF line ends.

    Data that no one file holds has a checksum of its cells, and no others.
    """
    file = Path(path) if os.path.exists(path) else bundled_path(path)
    if file is None or not file.is_file() or path.lower().endswith((".names", ".names.gz")):
        return _of_cells(data), ()
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest(), _of_copies(file)


def stored_form(sums: Iterable[str]) -> str | None:
    return " ".join(f"sha256:{each[:16]}" for each in sums) or None


def same_data(stored: Iterable[Iterable[object]]) -> bool:
    """Whether some rows, each given as its cells of checksums, come from copies of one data set.

    Rows of the first release have only the checksum of their own file.
    """
    sets = [set(" ".join(str(cell) for cell in cells if cell).split()) for cells in stored]
    return any(all(one & other for other in sets) for one in sets)


def _of_copies(file: Path) -> tuple[str, str]:
    unix, windows = hashlib.sha256(), hashlib.sha256()
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    # Latin-1 keeps every byte, so that only the line ends change.
    with opener(file, "rt", encoding="latin-1") as stream:
        while block := stream.read(1 << 20).encode("latin-1"):
            unix.update(block)
            windows.update(block.replace(b"\n", b"\r\n"))
    return unix.hexdigest(), windows.hexdigest()


def _of_cells(data: Instances) -> str:
    declared = [(each.name, each.type, each.labels, each.weight) for each in data.attributes]
    digest = hashlib.sha256(ascii(declared).encode())
    for column in (data.weights, *map(data.column, range(len(declared)))):
        digest.update(np.where(np.isnan(column), np.nan, column).astype("<f8").tobytes())
    for bag in (bag for each in data.attributes for bag in each.bags):
        digest.update(_of_cells(bag).encode())
    return digest.hexdigest()
