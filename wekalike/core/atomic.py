"""Writing a file so that a crash leaves the old one whole."""

import os
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from wekalike.errors import FileError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file beside `path`, which takes its place once the block ends without an error."""
    given = Path(path)
    try:
        if given.exists() and not given.is_file():
            # A pipe or a device such as /dev/stdout cannot be replaced, only written to.
            with given.open("wb") as stream:
                yield stream
            return
        target = given.resolve()
        scratch = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
        try:
            with scratch.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                scratch.chmod(stat.S_IMODE(target.stat().st_mode))
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror or error}.") from error


def write_text(path: str | os.PathLike[str], pieces: Iterable[str]) -> None:
    """Replace a file with this text in UTF-8, gzipped if its name ends in `.gz`."""
    with replacing(path) as stream:
        _write(stream, path, pieces)


def write_files(files: Mapping[Path, Iterable[str | bytes]]) -> None:
    """`write_text` for files that belong together: none is replaced until all are written."""
    with ExitStack() as stack:
        for path, pieces in files.items():
            _write(stack.enter_context(replacing(path)), path, pieces)


def _write(stream: BinaryIO, path: str | os.PathLike[str], pieces: Iterable[str | bytes]) -> None:
    encoded = (
        piece if isinstance(piece, bytes) else piece.encode("utf-8", "surrogateescape")
        for piece in pieces
    )
    if not os.fspath(path).lower().endswith(".gz"):
        stream.writelines(encoded)
        return
    import gzip

    with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packed:
        packed.writelines(encoded)
