"""A status line on standard error, shown once a command has kept a terminal waiting."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from wekalike.monitor import Monitor, Progress, current_monitor

_PATIENCE, _INTERVAL = 1.5, 0.25
_ERASE = "\r\x1b[K"


@contextmanager
def shown() -> Iterator[None]:
    """Keep the line up to date, and erase it before anything else is printed."""
    if not sys.stderr.isatty():
        yield
        return
    line = _Line(sys.stderr)
    monitor = (current_monitor() or Monitor()).child(line.note)
    thread = threading.Thread(target=line.tick, daemon=True)
    thread.start()
    try:
        with (
            redirect_stdout(line.guard(sys.stdout)),
            redirect_stderr(line.guard(sys.stderr)),
            monitor.watching(),
        ):
            yield
    finally:
        line.finished.set()
        thread.join()


class _Line:
    def __init__(self, terminal: TextIO) -> None:
        self.terminal = terminal
        self.lock = threading.Lock()
        self.finished = threading.Event()
        self.visible, self.status = False, "Working"
        self.started = self.last_output = time.monotonic()

    def note(self, progress: Progress) -> None:
        self.status = progress.status

    def tick(self) -> None:
        while not self.finished.wait(_INTERVAL):
            with self.lock:
                if (now := time.monotonic()) - self.last_output > _PATIENCE:
                    self._write(f"{_ERASE}{self.status}... {now - self.started:.0f} s")
        self.erase()

    def erase(self) -> None:
        with self.lock:
            self.last_output = time.monotonic()
            if self.visible:
                self._write(_ERASE)

    def guard(self, stream: TextIO) -> TextIO:
        return cast(TextIO, _Guarded(stream, self)) if stream.isatty() else stream

    def _write(self, text: str) -> None:
        self.visible = text != _ERASE
        self.terminal.write(text)
        self.terminal.flush()


class _Guarded:
    """A stream that erases the status line before each write."""

    def __init__(self, stream: TextIO, line: _Line) -> None:
        self._stream, self._line = stream, line

    def write(self, text: str) -> int:
        self._line.erase()
        return self._stream.write(text)

    def writelines(self, pieces: Iterator[str]) -> None:
        for piece in pieces:
            self.write(piece)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
