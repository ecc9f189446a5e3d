"""Running independent pieces of work, such as folds or ensemble members, on all cores."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from typing import Generic, TypeVar

from wekalike.monitor import Cancelled, checkpoint

T = TypeVar("T")
R = TypeVar("R")

# Work that ends sooner than this gains nothing from threads, and loses time to their switching.
_HEAD_START = 0.1
# NumPy lets go of the interpreter's lock for every call. Where calls are short, threads wait for it
# more often than this in a CPU second, and the waking costs more than a helper adds.
_MOST_WAITS = 5000
_SHORTEST_TRIAL = 0.01


def available_cores() -> int:
    """The cores that this process may use; `WEKALIKE_THREADS` overrides it."""
    if os.environ.get("WEKALIKE_THREADS", "").isdecimal():
        return max(1, int(os.environ["WEKALIKE_THREADS"]))
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_idle_cores = threading.Semaphore(available_cores() - 1)


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep `parallel_map` from starting threads, while the caller shares out the cores itself."""
    held = 0
    while _idle_cores.acquire(blocking=False):
        held += 1
    try:
        yield
    finally:
        for _ in range(held):
            _idle_cores.release()


def started_thread(target: Callable[..., None], *args: object) -> threading.Thread:
    """A running thread whose warnings and progress go where those of this one do."""
    thread = threading.Thread(target=copy_context().run, args=(target, *args), daemon=True)
    thread.start()
    return thread


def parallel_map(
    function: Callable[[T], R], items: Sequence[T], *, at_once: int | None = None
) -> list[R]:
    """Apply `function` to each item. Results keep the items' order.

    Threads help only where `function` spends its time in NumPy or in a `nogil` kernel. Nested
    calls share the cores. If several items fail, the error is that of the first. `at_once` limits
    how many items are worked on together, for those that take much memory.
    """
    return _Batch(function, items).run(min(len(items), at_once or len(items)))


def _usage() -> tuple[float, int]:
    """This thread's CPU seconds and how often it has had to wait, which only Linux tells."""
    if sys.platform != "linux":
        return 0.0, 0
    import resource

    return time.thread_time(), resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw


class _Batch(Generic[T, R]):
    def __init__(self, function: Callable[[T], R], items: Sequence[T]) -> None:
        self.function, self.items = function, items
        self.waiting = iter(range(len(items)))
        self.lock = threading.Lock()
        self.closed = threading.Event()
        self.results: dict[int, R] = {}
        self.errors: dict[int, BaseException] = {}
        self.last_leaving = 0.0

    def run(self, threads: int) -> list[R]:
        helpers: list[threading.Thread] = []
        while len(helpers) < threads - 1 and _idle_cores.acquire(blocking=False):
            helpers.append(started_thread(self._help))
        try:
            while self._work():
                pass
        finally:
            self.closed.set()
        for helper in helpers:
            helper.join()
        if self.errors:
            raise self.errors[min(self.errors)]
        return [self.results[index] for index in range(len(self.items))]

    def _help(self) -> None:
        try:
            self.closed.wait(_HEAD_START)
            start, (used, waits) = time.perf_counter(), _usage()
            while self._work():
                now_used, now_waits = _usage()
                if now_used - used > _SHORTEST_TRIAL:
                    # One leaves at a time, since that may free the lock enough for the rest.
                    is_hindered = now_waits - waits > _MOST_WAITS * (now_used - used)
                    if is_hindered and self.last_leaving < start:
                        self.last_leaving = time.perf_counter()
                        return
                    start, used, waits = time.perf_counter(), now_used, now_waits
        finally:
            _idle_cores.release()

    def _work(self) -> bool:
        """Do the next item, if there is one and nothing has failed."""
        if self.closed.is_set() or self.errors:
            return False
        with self.lock:
            index = next(self.waiting, None)
        if index is None:
            return False
        try:
            checkpoint()
            self.results[index] = self.function(self.items[index])
        except (Exception, Cancelled) as error:
            self.errors[index] = error
        return True
