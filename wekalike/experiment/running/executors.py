"""Running jobs on any `concurrent.futures.Executor`, or on a Dask cluster."""

import itertools
import pickle
import queue
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, cast

from wekalike._imports import require
from wekalike.core.parallel import one_thread
from wekalike.errors import WekalikeError, warn
from wekalike.experiment.entries import Dataset
from wekalike.experiment.running.jobs import Job, Plan, failure, run_job
from wekalike.experiment.running.processes import Done
from wekalike.experiment.running.worker import gathering_warnings, pack, unpack
from wekalike.experiment.storing.columns import Row

_IN_FLIGHT = 2000
_CONNECT_SECONDS = 10


def run_on_executor(
    plan: Plan, datasets: Sequence[Dataset], jobs: Sequence[Job], done: Done, executor: Executor
) -> None:
    """Run the jobs on an executor, which stays open. Each job carries its data set."""
    _collect(lambda job: executor.submit(_run, plan, datasets[job.dataset], job), jobs, done)


def run_on_cluster(
    plan: Plan, datasets: Sequence[Dataset], jobs: Sequence[Job], done: Done, address: str
) -> None:
    """Run the jobs on the workers of the Dask scheduler at `address`."""
    distributed = require("distributed", "cluster")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WekalikeError(
            f"No Dask scheduler answers at {address} ({error}). Start one with: dask scheduler"
        ) from None
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        if not client.nthreads():
            warn(f"Waiting for workers. Start them with: dask worker {address}")
        packed = pack(plan)

        # A data set is the result of a task, and so is sent to a worker once. Scattered data
        # would be lost with the workers that hold it, while the scheduler can rerun a task.
        @cache
        def remote(index: int) -> Any:
            return client.submit(pickle.loads, pickle.dumps(datasets[index]), pure=False)

        def submit(job: Job) -> Any:
            return client.submit(_run_packed, packed, remote(job.dataset), *job, pure=False)

        _collect(submit, jobs, done, lost=(distributed.KilledWorker,))


def _run(plan: Plan, dataset: Dataset, job: Job) -> tuple[Row, list[str]]:
    with one_thread(), gathering_warnings() as found:
        return run_job(plan, dataset, job), found


_unpack = lru_cache(maxsize=1)(unpack)


def _run_packed(packed: bytes, dataset: Dataset, *job: int) -> tuple[Row, list[str]]:
    return _run(_unpack(packed), dataset, Job(*job))


def _collect(
    submit: Callable[[Job], Any],
    jobs: Sequence[Job],
    done: Done,
    lost: tuple[type[Exception], ...] = (),
) -> None:
    """Keep a bounded number of jobs submitted, and report each as it ends."""
    waiting = iter(jobs)
    running: dict[Job, Any] = {}
    ended: queue.SimpleQueue[Job] = queue.SimpleQueue()
    try:
        for _ in jobs:
            # Results are taken between submissions, so that they are kept as they come.
            for job in itertools.islice(waiting, _IN_FLIGHT - len(running)):
                with _explained():
                    running[job] = submit(job)
                    running[job].add_done_callback(lambda _, job=job: ended.put(job))
                if not ended.empty():
                    break
            job = ended.get()
            done(job, _outcome(running.pop(job), lost))
    finally:
        for future in running.values():
            future.cancel()


def _outcome(future: Any, lost: tuple[type[Exception], ...]) -> Row:
    with _explained():
        try:
            row, found = future.result()
        except lost as error:
            return failure(error)
    for message in found:
        warn(message)
    return cast(Row, row)


@contextmanager
def _explained() -> Iterator[None]:
    """A scheme's own errors come back as rows, so any error here is the executor's."""
    try:
        yield
    except Exception as error:
        raise WekalikeError(
            f"The workers could not run a job ({type(error).__name__}: {error}). Check that they "
            "and any scheduler are up, and have the same wekalike and plugins."
        ) from error
