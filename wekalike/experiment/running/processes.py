"""Running jobs on the cores of this machine.

This process starts on the jobs at once, and workers join only if that takes a while. A worker
ends when its parent is killed.
"""

import contextlib
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, cast

from wekalike.core.child import Child
from wekalike.core.parallel import one_thread, started_thread
from wekalike.errors import WekalikeError, warn
from wekalike.experiment.entries import Dataset
from wekalike.experiment.running.jobs import Job, Plan, failure, run_job
from wekalike.experiment.running.worker import pack
from wekalike.experiment.storing.columns import Row
from wekalike.monitor import checkpoint

Done = Callable[[Job, Row], None]

# Seconds until workers are started, and until this process leaves the jobs to them. While it
# computes, its threads are slow to hand out work.
_HEAD_START, _HAND_OVER = 0.25, 1.5
_THREADS = ("WEKALIKE_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS")
# With these, glibc keeps one job's freed memory for the next. Fresh pages are slow.
_REUSE = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(64 << 20)}


def run_on_cores(
    plan: Plan, datasets: Sequence[Dataset], jobs: Sequence[Job], done: Done, cores: int
) -> None:
    """Run the jobs on up to `cores` cores, and call `done` for each, from any one thread."""
    with one_thread():
        _Pool(plan, datasets, jobs, done).run(min(cores, len(jobs)))


class _Worker(Child):
    def __init__(self) -> None:
        environment = dict.fromkeys(_THREADS, "1") | _REUSE
        super().__init__("wekalike.experiment.running.worker", environment)
        self.dataset: Dataset | None = None

    def ask(self, message: object) -> Any:
        pickle.dump(message, self.input, pickle.HIGHEST_PROTOCOL)
        self.input.flush()
        return pickle.load(self.output)

    def run(self, dataset: Dataset, job: Job) -> Row:
        sent, self.dataset = self.dataset is dataset, dataset
        row, warnings = self.ask((None if sent else dataset, job))
        for message in warnings:
            warn(message)
        return cast(Row, row)


class _Pool:
    def __init__(
        self, plan: Plan, datasets: Sequence[Dataset], jobs: Sequence[Job], done: Done
    ) -> None:
        self.plan, self.datasets, self.done = plan, datasets, done
        self.waiting = deque(deque(batch) for _, batch in groupby(jobs, plan.batch))
        self.unfinished = len(jobs)
        self.lock = threading.Lock()
        self.over = threading.Event()
        self.workers: list[_Worker] = []
        self.threads: list[threading.Thread] = []
        self.served = False
        self.errors: list[BaseException] = []

    def run(self, cores: int) -> None:
        deadline = time.monotonic() + _HAND_OVER
        try:
            for _ in range(cores - 1):
                self._add_thread(_HEAD_START)
            self._work_here(lambda: self.served and time.monotonic() > deadline)
            if self.waiting:
                self._add_thread(0)
            while any(each.is_alive() for each in self.threads) and not self.over.wait(0.2):
                checkpoint()
            self._work_here(lambda: False)
        finally:
            self._stop()
        if self.errors:
            raise self.errors[0]

    def _stop(self) -> None:
        with self.lock:
            self.over.set()
        for worker in self.workers:
            worker.process.kill()
        for thread in self.threads:
            thread.join()

    def _add_thread(self, delay: float) -> None:
        self.threads.append(started_thread(self._serve, delay))

    def _take(self) -> deque[Job] | None:
        with self.lock:
            return self.waiting.popleft() if self.waiting and not self.over.is_set() else None

    def _finish(self, job: Job, row: Row) -> None:
        with self.lock:
            if not self.over.is_set():
                self.done(job, row)
                self.unfinished -= 1
            if not self.unfinished:
                self.over.set()

    def _work_here(self, relieved: Callable[[], bool]) -> None:
        while not relieved() and (batch := self._take()):
            while batch and not self.over.is_set():
                job = batch.popleft()
                self._finish(job, run_job(self.plan, self.datasets[job.dataset], job))

    def _serve(self, delay: float) -> None:
        """Keep one worker busy, and replace it if a job brings it down."""
        try:
            while not self.over.wait(delay) and self.waiting and (worker := self._hire()):
                with contextlib.closing(worker):
                    self._feed(worker)
        except BaseException as error:
            self.errors.append(error)
            self.over.set()

    def _hire(self) -> _Worker | None:
        worker = None
        try:
            with self.lock:
                if self.over.is_set():
                    return None
                self.workers.append(worker := _Worker())
            fault = worker.ask(pack(self.plan))
        except Exception as error:
            fault = str(error)
        if fault is None:
            self.served = True
            return worker
        if worker:
            worker.close()
        if not self.over.is_set():
            warn(
                f"The experiment runs on one core, as other processes cannot load it ({fault}). "
                "Define schemes in a module that can be imported."
            )
        return None

    def _feed(self, worker: _Worker) -> None:
        batch: deque[Job] | None = None
        while batch := batch or self._take():
            job = batch.popleft()
            try:
                row = worker.run(self.datasets[job.dataset], job)
            except (EOFError, OSError, pickle.UnpicklingError):
                text = f"Its process ended with status {worker.process.wait()}. Out of memory?"
                self._finish(job, failure(WekalikeError(text)))
                if batch:
                    self.waiting.appendleft(batch)
                return
            self._finish(job, row)
