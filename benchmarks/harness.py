"""Racing two processes: taking turns, checking their answers, and measuring their costs.

A child's peak memory starts from its parent's, so this process must stay small: it imports no
NumPy, and reads answers line by line. Needs Linux or macOS.
"""

import os
import re
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

# A side that has used this many seconds does not run again: long runs vary little.
ENOUGH_SECONDS = 3
RSS_UNIT = 1 if sys.platform == "darwin" else 1024
TIMINGS = re.compile(r"\s*(Time taken to|Elapsed time|Date:|Number of kernel eval|\| CPU seconds)")
FULL_DOUBLE = re.compile(r"\d+\.\d{10,}(E-?\d+)?")
ERRORS = ("Correctly Classified", "Mean absolute error", "Root mean squared error")

Check = Callable[[Path, Path], bool]


def classifier_line(name: str, flags: list, options: list[str]) -> list:
    """Started by its own name, Weka's wrapper for weights runs RandomSubSpace. So it is nested."""
    if not name.endswith("WeightedInstancesHandlerWrapper"):
        return [name, *flags, *options]
    host = ["weka.classifiers.meta.FilteredClassifier", *flags, "-F", "weka.filters.AllFilter"]
    return [*host, "-W", name, "--", *options]


def lines(path: Path) -> Iterator[str]:
    """An answer without blank lines and timings, and with long numbers cut to nine digits."""
    with path.open(encoding="utf-8", errors="replace") as file:
        for line in file:
            if line.strip() and not TIMINGS.match(line):
                yield FULL_DOUBLE.sub(lambda number: f"{float(number[0]):.9g}", line.rstrip())


def same_text(ours: Path, theirs: Path) -> bool:
    return all(a == b for a, b in zip_longest(lines(ours), lines(theirs)))


def same_errors(ours: Path, theirs: Path) -> bool:
    """The reports of Weka 3.6 have another layout, but these lines of the last test are alike."""
    ends = [
        {start: line.split() for line in lines(path) for start in ERRORS if line.startswith(start)}
        for path in (ours, theirs)
    ]
    return bool(ends[0]) and ends[0] == ends[1]


def within(share: float, number: Callable[[Path], float]) -> Check:
    """For answers that cannot be the same: a number in each may differ by this share."""
    return lambda ours, theirs: abs(number(ours) - number(theirs)) <= share * number(theirs)


@dataclass(frozen=True)
class Race:
    """Two commands that do one job. Without a peer, ours runs alone."""

    name: str
    ours: list[str]
    peer: list[str] | None = None
    agree: Check = same_text
    # Each side times one call itself, and starts its output with "Elapsed time WALL CPU".
    is_call: bool = False


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


class Result(NamedTuple):
    """A race that failed has no costs, only the reason."""

    race: Race
    ours: Cost | None
    peer: Cost | None = None
    failure: str = ""

    def ratio(self, clock: str = "cpu_seconds") -> float:
        return getattr(self.peer, clock) / getattr(self.ours, clock)


class CommandError(Exception):
    pass


def measure(command: list[str], answer: Path, is_call: bool = False) -> Cost:
    """Run a command, with its output going to the file `answer`."""
    errors = answer.with_suffix(".err")
    with answer.open("wb") as out, errors.open("wb") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    # Weka reports most failures on standard error alone, and still exits with 0.
    if process.returncode or not answer.stat().st_size:
        print(shlex.join(command), errors.read_text(errors="replace")[-600:], file=sys.stderr)
        raise CommandError
    cpu_seconds = usage.ru_utime + usage.ru_stime
    if is_call:
        seconds, cpu_seconds = map(float, answer.read_text().split()[2:4])
    return Cost(seconds, cpu_seconds, usage.ru_maxrss * RSS_UNIT / 1e6)


def run(race: Race, repeats: int, scratch: Path) -> Result:
    """Let the sides take turns, and keep each one's medians. No time counts unless they agree."""
    commands = [race.ours, race.peer] if race.peer else [race.ours]
    answers = [scratch / "ours.out", scratch / "peer.out"]
    costs: list[list[Cost]] = [[] for _ in commands]
    for turn in range(repeats):
        try:
            for command, answer, done in zip(commands, answers, costs, strict=False):
                if sum(cost.seconds for cost in done) < ENOUGH_SECONDS:
                    done.append(measure(command, answer, race.is_call))
        except CommandError:
            return Result(race, None, failure="a command failed")
        if turn == 0 and race.peer and not race.agree(*answers):
            return Result(race, None, failure="the answers differ")
    medians = [Cost(*map(statistics.median, zip(*done, strict=True))) for done in costs]
    return Result(race, *medians)
