"""Carrying out plans in other processes, so that the page stays alive and Stop is at once."""

import asyncio
import contextlib
import json
from collections.abc import Callable
from typing import Any

from wekalike.core import registry
from wekalike.core.child import Child
from wekalike.core.parallel import available_cores
from wekalike.explorer.workspace import Plan, Workspace

_MODULE = "wekalike.explorer.worker"


class Workers:
    """Each plan gets a process of its own. A spare one has already done its imports."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._spare: Child | None = None
        self._busy: dict[int, Child | None] = {}
        self._most = max(2, min(available_cores(), 4))

    def prepare(self) -> None:
        self._spare = self._spare or Child(_MODULE)

    async def carry_out(
        self, number: int, plan: Plan, on_progress: Callable[[dict[str, Any]], None]
    ) -> dict[str, Any]:
        """The `state` and the `headline` that the plan ends with."""
        self._busy[number] = None
        # Plans take turns in order. One that is stopped while it waits ends at once.
        while number in list(self._busy)[self._most :]:
            await asyncio.sleep(0.1)
        if number not in self._busy:
            return {"state": "stopped", "headline": ""}
        try:
            child, self._spare = self._spare or Child(_MODULE), None
            self._busy[number] = child
            with contextlib.closing(child):
                ending = await self._follow(child, self._job(number, plan), on_progress)
        finally:
            is_stopped = self._busy.pop(number, None) is None
        self.prepare()
        if is_stopped:
            return {"state": "stopped", "headline": ""}
        crash = f"The run's process ended with status {child.process.returncode}. Out of memory?"
        return ending or {"state": "failed", "headline": crash}

    def _job(self, number: int, plan: Plan) -> dict[str, Any]:
        return {
            "plan": plan,
            "plugins": registry.plugins().requested,
            "folder": str(self._workspace.files),
            "result": str(self._workspace.result_path(number)),
        }

    async def _follow(
        self, child: Child, job: dict[str, Any], on_progress: Callable[[dict[str, Any]], None]
    ) -> dict[str, Any] | None:
        with contextlib.suppress(OSError):
            child.input.write(json.dumps(job).encode() + b"\n")
            child.input.flush()
        while (line := await asyncio.to_thread(child.output.readline)).endswith(b"\n"):
            message: dict[str, Any] = json.loads(line)
            if "state" in message:
                return message
            on_progress(message)
        return None

    def stop(self, number: int) -> None:
        if child := self._busy.pop(number, None):
            child.process.kill()

    def close(self) -> None:
        for child in (self._spare, *self._busy.values()):
            if child:
                child.process.kill()
