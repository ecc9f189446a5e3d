"""The `wekalike` command: sets up the process, and turns every error into one message."""

import gc
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from wekalike.errors import OptionError, WekalikeError
from wekalike.monitor import Monitor

_OBJECTS_PER_COLLECTION = 50_000
_REUSED_BYTES = 16 << 20


def run() -> NoReturn:
    """The console script."""
    # Our matrices are small, and starting BLAS threads takes longer than most commands do.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    if sys.stdout is None:
        sys.exit(_fail("Standard output is closed. Send it to a file, or leave it open.", 1))
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    # Imports make many objects and no garbage, and the system reclaims all of it at exit.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    # Once it has seen a block this large go, glibc reuses smaller ones instead of handing each
    # back to the system. Fresh pages are slow, and every fold would ask for its own.
    bytes(_REUSED_BYTES)
    status = main(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def main(args: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        with warnings.catch_warnings(), Monitor(on_warning=_show_warning).watching() as monitor:
            # What a library warns of is shown like our own warnings: once, in one line.
            warnings.showwarning = lambda message, *where, **more: monitor.warn(str(message))
            from wekalike.cli.dispatch import dispatch

            status = dispatch(list(args))
            sys.stdout.flush()
            return status
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    except WekalikeError as error:
        return _fail(str(error), 2 if isinstance(error, OptionError) else 1)
    except OSError as error:
        return _fail(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.", 1)
    except MemoryError:
        return _fail("Out of memory. Use less data or a smaller model.", 1)


def _fail(message: str, status: int) -> int:
    print(f"wekalike: {message}", file=sys.stderr)
    return status


def _show_warning(message: str) -> None:
    print(f"Warning: {message}", file=sys.stderr)
