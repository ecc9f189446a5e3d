"""A process that carries out one plan and ends. It gets and sends lines of JSON."""

import json
import os
import threading
import time
import traceback
from pathlib import Path
from typing import IO, Any

from wekalike import runs
from wekalike.core import registry
from wekalike.core.child import own_pipes
from wekalike.errors import WekalikeError
from wekalike.explorer.findings import describe, store
from wekalike.explorer.workspace import Plan, line_of
from wekalike.monitor import Monitor, Progress

_SECONDS_BETWEEN_REPORTS = 0.1


def serve() -> None:
    requests, answers = own_pipes()
    if not (line := requests.readline()):
        return
    threading.Thread(target=_end_with_parent, args=(requests,), daemon=True).start()
    reporter, job = _Reporter(answers), json.loads(line)
    try:
        for source in job["plugins"]:
            registry.load_plugin(source)
        os.chdir(job["folder"])
        with Monitor(reporter.progress).watching() as monitor:
            finding = _carry_out(job["plan"])
        store(finding | {"warnings": monitor.warnings}, Path(job["result"]))
        reporter.send(state="done", headline=finding.get("headline", ""))
    except Exception as error:
        reporter.send(state="failed", headline=_message(error))
    os._exit(0)


def _end_with_parent(requests: IO[bytes]) -> None:
    requests.read()
    os._exit(1)


def _carry_out(plan: Plan) -> dict[str, Any]:
    lines, result = list(plan["lines"]), None
    for name, arguments in plan["steps"]:
        run = getattr(runs, name)(**arguments)
        lines.append(line_of(run))
        result = run.execute()
    return {"lines": lines} | describe(result, plan["notes"], lines)


def _message(error: Exception) -> str:
    if isinstance(error, WekalikeError):
        return str(error)
    if isinstance(error, MemoryError):
        return "Out of memory. Use less data or a smaller model."
    traceback.print_exception(error)
    return f"The scheme failed with {type(error).__name__}: {error}. The terminal says where."


class _Reporter:
    def __init__(self, answers: IO[bytes]) -> None:
        self.answers, self.lock, self.last = answers, threading.Lock(), 0.0

    def send(self, **message: object) -> None:
        with self.lock:
            self.answers.write(json.dumps(message).encode() + b"\n")
            self.answers.flush()

    def progress(self, progress: Progress) -> None:
        status, done, total = progress
        if total is None or time.monotonic() - self.last > _SECONDS_BETWEEN_REPORTS:
            self.last = time.monotonic()
            self.send(status=status, share=(done or 0) / total if total else None)
