"""Model files: a versioned zip of JSON and arrays. Opening one never runs code from it."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from wekalike import __version__, limits
from wekalike.core import registry
from wekalike.core.atomic import replacing
from wekalike.core.classifier import Fitted
from wekalike.core.codec import Decoder, Encoder
from wekalike.core.fitted import FittedScheme
from wekalike.core.record import Record
from wekalike.data import Header
from wekalike.errors import LimitError, ModelFileError, WekalikeError

FORMAT_VERSION = 1
_FORMAT = "wekalike model"
_MANIFEST = "model.json"
_JAVA_MAGIC = b"\xac\xed"
R = TypeVar("R", bound=Record)


def save(fitted: Record, path: str | os.PathLike[str]) -> None:
    """Write a fitted classifier, filter or clusterer to a file, replacing it atomically."""
    encoder = Encoder()
    content = encoder.encode(fitted)
    pools = encoder.pools()
    manifest = {
        "format": _FORMAT,
        "version": FORMAT_VERSION,
        "written_by": __version__,
        "schemes": sorted(encoder.scheme_names),
        "arrays": sorted(pools),
        "checksum": checksum(content, pools),
        "content": content,
    }
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        _add(archive, _MANIFEST, json.dumps(manifest, separators=(",", ":")).encode())
        for name, array in pools.items():
            buffer = io.BytesIO()
            np.save(buffer, array, allow_pickle=False)
            _add(archive, f"{name}.npy", buffer.getvalue())


def checksum(content: Any, pools: dict[str, NDArray[Any]]) -> int:
    """Shows that a file was unzipped, edited and zipped again. It is no proof against forgery."""
    total = zlib.crc32(json.dumps(content).encode())
    for name in sorted(pools):
        total = zlib.crc32(pools[name].tobytes(), total)
    return total


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    # A ZipInfo has a fixed date, so equal models give equal files.
    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)


class HeaderNeeded(ModelFileError):
    """A Java program saved the model alone, and the model does not keep its attributes."""


@overload
def load(path: str | os.PathLike[str], *, header: Header | None = None) -> Fitted: ...
@overload
def load(path: str | os.PathLike[str], kind: type[R], *, header: Header | None = None) -> R: ...
def load(
    path: str | os.PathLike[str], kind: type[Record] = Fitted, *, header: Header | None = None
) -> Record:
    """Read a model file, ours or Weka's. `kind` is what it must hold: by default a classifier.

    `header` is that of the training data, and is used only if a Java program saved none.
    """
    if _is_from_java(path):
        hooks = registry.plugins().manager.hook
        fitted = hooks.wekalike_load_java(path=os.fspath(path), header=header)
    else:
        fitted = _load_zip(path)
    if not isinstance(fitted, kind):
        held = type(fitted).__name__
        cure = f"From Python: load(path, {held})."
        if isinstance(fitted, FittedScheme) and fitted.scheme.kind in ("classifier", "clusterer"):
            cure = f"Use it with: wekalike {fitted.scheme.short_name()} -l {path} -T FILE. {cure}"
        raise ModelFileError(f"{path} holds a {held}, not a {kind.__name__}. {cure}")
    return fitted


def _load_zip(path: str | os.PathLike[str]) -> Any:
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive, path)
    except (ModelFileError, LimitError, MemoryError):
        raise
    except Exception as error:
        # Damage can surface as almost any error of zipfile, zlib, json, NumPy or a constructor.
        cut = isinstance(error, zipfile.BadZipFile) and "not a zip file" in str(error)
        cause = "is cut short" if cut else f"has been edited or damaged ({error})"
        raise ModelFileError(f"{path} {cause}. Copy it again, or train the model again.") from error


@contextmanager
def using(path: str) -> Iterator[None]:
    """Blame the model file for a crash: some edits show only in use."""
    try:
        yield
    except Exception as error:
        if isinstance(error, WekalikeError | OSError | MemoryError):
            raise
        raise ModelFileError(
            f"The model in {path} does not work ({type(error).__name__}: {error}). The file has "
            "been edited, or its scheme has a fault. Train the model again."
        ) from error


def is_model_file(path: str | os.PathLike[str]) -> bool:
    """Whether a file is a Java stream, or a zip of ours."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    if not zipfile.is_zipfile(path):
        return _start(path) == _JAVA_MAGIC
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()
    return False


def _start(path: str | os.PathLike[str]) -> bytes:
    """The first two bytes. Weka may gzip its files, and then they are those inside."""
    try:
        with open(path, "rb") as stream:
            first = stream.read(1 << 16)
    except OSError as error:
        raise ModelFileError(f"Cannot read the model file {path}: {error.strerror}.") from error
    with suppress(zlib.error):
        if first.startswith(b"\x1f\x8b"):
            inside = zlib.decompressobj(wbits=31).decompress(first, 2)
            return inside if _JAVA_MAGIC.startswith(inside) else first[:2]
    return first[:2]


def _is_from_java(path: str | os.PathLike[str]) -> bool:
    start = _start(path)
    if len(start) < 2:
        raise ModelFileError(f"{path} is cut short. Copy it again, or train the model again.")
    if start not in (b"PK", _JAVA_MAGIC):
        raise ModelFileError(f"{path} is not a wekalike model file. Make one with -d FILE.")
    return start == _JAVA_MAGIC


def _read(archive: zipfile.ZipFile, path: str | os.PathLike[str]) -> Any:
    limits.MODEL_BYTES.check(sum(member.file_size for member in archive.infolist()), str(path))
    manifest = json.loads(_member(archive, _MANIFEST)) if _MANIFEST in archive.namelist() else {}
    if manifest.get("format") != _FORMAT:
        raise ModelFileError(f"{path} is a zip, but not a wekalike model file. Make one with -d.")
    if manifest["version"] > FORMAT_VERSION:
        raise ModelFileError(
            f"{path} has model format {manifest['version']}, written by the newer wekalike "
            f"{manifest.get('written_by')}; this reads up to {FORMAT_VERSION}. Upgrade wekalike."
        )
    pools = {name: _read_array(_member(archive, f"{name}.npy")) for name in {*manifest["arrays"]}}
    decoder = Decoder(str(path), manifest["schemes"], pools)
    if manifest["version"] < 1 or manifest["checksum"] != checksum(manifest["content"], pools):
        raise ValueError("its checksum does not match")
    return decoder.decode(manifest["content"])


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Unpack no more than the stated size, which is what was held to the limit."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is packed by an unknown method")
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _read_array(content: bytes) -> Any:
    """Read a flat array in place, so that a false length cannot make us allocate."""
    stream = io.BytesIO(content)
    np.lib.format.read_magic(stream)
    shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
    if dtype.kind not in "biuf":
        raise ValueError(f"an array has the type {dtype}")
    return np.frombuffer(content, dtype, shape[0], stream.tell())
