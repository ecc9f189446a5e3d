"""The other side of a pipe or a cluster: loading an experiment's plan, and serving jobs."""

import contextlib
import os
import pickle
import sys
import warnings
from typing import Any, cast

from wekalike.core import registry
from wekalike.experiment.running.jobs import Plan, run_job


def pack(plan: Plan) -> bytes:
    """The plan as it is sent to another process, with the `--plugin`s that it may need."""
    return pickle.dumps((registry.plugins().requested, pickle.dumps(plan)))


def unpack(packed: bytes) -> Plan:
    sources, plan = pickle.loads(packed)
    for source in sources:
        if source not in registry.plugins().requested:
            registry.plugins().load(source)
    return cast(Plan, pickle.loads(plan))


def serve() -> None:
    """Answer the parent's requests on standard input until it closes."""
    requests, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a scheme prints must not land among the answers.

    def answer(message: object) -> None:
        pickle.dump(message, answers)
        answers.flush()

    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        packed = pickle.load(requests)
        try:
            plan = unpack(packed)
        except Exception as error:
            answer(str(error))
            return
        answer(None)
        dataset: Any = None
        while True:
            sent, job = pickle.load(requests)
            dataset = sent or dataset
            with warnings.catch_warnings(record=True) as caught:
                row = run_job(plan, dataset, job)
            answer((row, [str(each.message) for each in caught]))
    os._exit(0)
