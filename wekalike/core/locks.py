"""A lock on a file that ends with its process, so a crash leaves none behind."""

import os
import sys
from typing import IO, Any

# Windows forbids reading a locked byte, so the lock is on one that no file of ours reaches.
_FAR = 2**31 - 2


def locked(stream: IO[Any]) -> bool:
    """Take the lock of an open file until it is closed. False if another process holds it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            place = os.lseek(stream.fileno(), 0, os.SEEK_CUR)
            try:
                os.lseek(stream.fileno(), _FAR, os.SEEK_SET)
                msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                os.lseek(stream.fileno(), place, os.SEEK_SET)
        else:
            import fcntl

            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network file systems have no locks.
    return True
