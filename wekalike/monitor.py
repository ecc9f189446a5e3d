"""Progress, warnings and cancellation, which belong to a piece of work and not to the process."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Cancelled(BaseException):
    """The work was stopped by `Monitor.cancel`. Like Ctrl-C, `except Exception` lets it pass."""


class Progress(NamedTuple):
    """What is being done now and, if that can be counted, how much of it is done."""

    status: str
    done: int | None = None
    total: int | None = None


class Monitor:
    """Hears the progress and the warnings of some work, and can stop it from any thread.

    Args:
        on_progress: Called with each `Progress`, from whichever thread made it.
        on_warning: Called once with each distinct warning. `warnings` keeps them either way.
    """

    def __init__(
        self,
        on_progress: Callable[[Progress], None] | None = None,
        on_warning: Callable[[str], None] | None = None,
    ) -> None:
        self._on_progress, self._on_warning = on_progress, on_warning
        self._warnings: dict[str, None] = {}
        self._lock = threading.Lock()
        self._cancelled = threading.Event()
        self._deadline = math.inf

    @property
    def warnings(self) -> tuple[str, ...]:
        """The distinct warnings so far, in order."""
        return tuple(self._warnings)

    def cancel(self) -> None:
        """Make the work raise `Cancelled` at its next `checkpoint`."""
        self._cancelled.set()

    @contextmanager
    def watching(self) -> Iterator["Monitor"]:
        """Monitor whatever this thread does within the block, and the threads that it starts."""
        token = _current.set(self)
        try:
            yield self
        finally:
            _current.reset(token)

    def child(
        self, on_progress: Callable[[Progress], None] | None = None, *, seconds: float = math.inf
    ) -> "Monitor":
        """A monitor of one part of the work. It passes all on, and is cancelled with this one.

        After `seconds`, that part alone is cancelled.
        """
        part = Monitor(on_progress or self._on_progress, self.warn)
        part._cancelled = self._cancelled
        part._deadline = min(self._deadline, time.monotonic() + seconds)
        return part

    def warn(self, message: str) -> None:
        with self._lock:
            is_new = message not in self._warnings
            self._warnings[message] = None
        if is_new and self._on_warning:
            self._on_warning(message)


_current: ContextVar[Monitor | None] = ContextVar("monitor", default=None)


def current_monitor() -> Monitor | None:
    return _current.get()


def checkpoint() -> None:
    """Raise `Cancelled` if the caller has asked for that. Call it in any loop that can be long."""
    monitor = _current.get()
    if monitor and (monitor._cancelled.is_set() or time.monotonic() > monitor._deadline):
        raise Cancelled


def report_progress(status: str, done: int | None = None, total: int | None = None) -> None:
    """Say what the work is doing now. This is also a `checkpoint`."""
    checkpoint()
    if (monitor := _current.get()) and monitor._on_progress:
        monitor._on_progress(Progress(status, done, total))
