"""The other side of a pipe or a cluster: loading an experiment's plan, and serving jobs."""

import contextlib
import os
import pickle
import threading
import warnings
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache
from queue import SimpleQueue
from typing import Any, cast

from wekalike.core import registry
from wekalike.core.child import own_pipes
from wekalike.errors import WekalikeError, WekalikeWarning
from wekalike.experiment.running.jobs import Plan, measure_named, run_job
from wekalike.monitor import Monitor

_LOADING = threading.Lock()
_gathered: ContextVar[list[str] | None] = ContextVar("gathered", default=None)


def pack(plan: Plan) -> bytes:
    """The plan as it is sent to another process, with the `--plugin`s that it may need."""
    plugins = registry.plugins()
    sources = {source: plugins.checksums.get(source) for source in plugins.requested}
    return pickle.dumps((sources, pickle.dumps(plan)))


def unpack(packed: bytes) -> Plan:
    """The plan, with the sender's version of each plugin. A cluster's worker outlives edits."""
    sources, plan = pickle.loads(packed)
    with _LOADING:
        held = registry.plugins().checksums
        if any(held.get(source, checksum) != checksum for source, checksum in sources.items()):
            registry.plugins().forget_requested()
            registry.plugins.cache_clear()
            measure_named.cache_clear()
        for source, checksum in sources.items():
            if source not in registry.plugins().requested:
                registry.load_plugin(source)
            if registry.plugins().checksums.get(source) != checksum:
                raise WekalikeError(f"a worker has another version of the plugin {source}")
        return cast(Plan, pickle.loads(plan))


@contextlib.contextmanager
def gathering_warnings() -> Iterator[list[str]]:
    """What this thread warns of. `catch_warnings` would mix the jobs of a worker's threads."""
    _install_gatherer()
    found: list[str] = []
    token = _gathered.set(found)
    try:
        with Monitor(on_warning=found.append).watching():
            yield found
    finally:
        _gathered.reset(token)


@cache
def _install_gatherer() -> None:
    show = warnings.showwarning

    def gather(message: Any, *where: Any, **more: Any) -> None:
        if (found := _gathered.get()) is None:
            show(message, *where, **more)
        else:
            found.append(str(message))

    warnings.showwarning = gather
    warnings.simplefilter("always", WekalikeWarning, append=True)


def serve() -> None:
    """Answer the parent's requests. Once its pipe closes, even a job under way is given up."""
    pipe, answers = own_pipes()
    requests: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(pipe))
        finally:
            os._exit(0)

    def answer(message: object) -> None:
        pickle.dump(message, answers)
        answers.flush()

    threading.Thread(target=listen, daemon=True).start()
    with contextlib.suppress(BrokenPipeError):
        try:
            plan = unpack(requests.get())
        except Exception as error:
            answer(str(error))
            os._exit(0)
        answer(None)
        dataset: Any = None
        while True:
            sent, job = requests.get()
            dataset = sent or dataset
            with gathering_warnings() as found:
                row = run_job(plan, dataset, job)
            answer((row, found))
    os._exit(0)
