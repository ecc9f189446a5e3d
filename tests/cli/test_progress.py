import io
import sys
import time

from wekalike.cli import progress
from wekalike.monitor import report_progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_status_line_is_erased_before_output(monkeypatch):
    terminal = Terminal()
    for name, value in (("stdout", terminal), ("stderr", terminal)):
        monkeypatch.setattr(sys, name, value)
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    monkeypatch.setattr(progress, "_INTERVAL", 0.01)
    with progress.shown():
        report_progress("Fold 3")
        while "Fold 3..." not in terminal.getvalue():
            time.sleep(0.01)
        print("result", end="")
    assert "\r\x1b[Kresult" in terminal.getvalue()


def test_a_pipe_gets_no_status_line(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    monkeypatch.setattr(progress, "_INTERVAL", 0.001)
    with progress.shown():
        time.sleep(0.02)
    assert capsys.readouterr().err == ""
