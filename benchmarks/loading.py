"""Time and peak memory of loading a large file, beside Weka, liac-arff and scipy.

    python benchmarks/loading.py --weka "java -cp weka.jar"

Each reader runs in a process of its own, start-up included. The readers take turns, and the
fastest of their runs counts. Peak memory needs Linux or macOS.
"""

import argparse
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

NUMERIC, NOMINAL = 20, 10
LABELS = ("low", "mid", "high", "top")
PYTHON = [sys.executable, "-c"]
WEKALIKE = [sys.executable, "-m", "wekalike"]
# ru_maxrss counts bytes on macOS and kibibytes on Linux.
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def write_sample(folder: Path, rows: int) -> Path:
    """Write the same rows as ARFF and as CSV, and return the ARFF file."""
    generator, path = random.Random(1), folder / f"{rows}.arff"
    types = ["numeric"] * NUMERIC + ["{" + ",".join(LABELS) + "}"] * NOMINAL
    with path.open("w") as arff, path.with_suffix(".csv").open("w") as csv:
        declared = "".join(f"@attribute a{j} {kind}\n" for j, kind in enumerate(types))
        arff.write(f"@relation sample\n{declared}@data\n")
        csv.write(",".join(f"a{j}" for j in range(len(types))) + "\n")
        for _ in range(rows):
            numbers = [f"{generator.random() * 10:.3f}" for _ in range(NUMERIC)]
            line = ",".join(numbers + generator.choices(LABELS, k=NOMINAL)) + "\n"
            arff.write(line)
            csv.write(line)
    return path


def measure(command: list[str]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {shlex.join(command)}")
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu_seconds, usage.ru_maxrss * RSS_UNIT / 1e6)


def commands(large: Path, small: Path, weka: list[str]) -> dict[str, list[str]]:
    """Each job by name. A job's ratios are to the `wekalike` job before it."""
    jobs = {}
    for name, words in {
        "summary of ARFF": ["weka.core.Instances", str(large)],
        "summary of CSV": ["weka.core.Instances", str(large.with_suffix(".csv"))],
        "ARFF in and out": ["weka.filters.AllFilter", "-i", str(large)],
    }.items():
        jobs[f"wekalike, {name}"] = WEKALIKE + words
        if weka:
            jobs[f"Weka, {name}"] = weka + words
    read = "import sys, wekalike; wekalike.read(sys.argv[1])"
    return jobs | {
        "wekalike.read": [*PYTHON, read, str(large)],
        "liac-arff": [*PYTHON, "import sys, arff; arff.load(open(sys.argv[1]))", str(large)],
        "scipy": [*PYTHON, "import sys, scipy.io.arff as a; a.loadarff(sys.argv[1])", str(large)],
        "a tenth of the rows": [*PYTHON, read, str(small)],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--weka", default="", help="the command that starts Weka")
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        large, small = (write_sample(Path(folder), n) for n in (given.rows, given.rows // 10))
        print(f"{given.rows:,} rows x {NUMERIC + NOMINAL}, {large.stat().st_size / 1e6:.0f} MB\n")
        jobs = commands(large, small, shlex.split(given.weka))
        rounds = [{name: measure(jobs[name]) for name in jobs} for _ in range(given.repeats)]
    print(f"{'':28}{'s':>8}{'CPU s':>8}{'MB':>8}   the same, as ratios to wekalike")
    for name in jobs:
        cost = min(each[name] for each in rounds)
        if name.startswith("wekalike"):
            ours = cost
        ratios = "".join(f"{a / b:8.2f}" for a, b in zip(cost, ours, strict=True))
        print(f"{name:28}{cost.seconds:8.2f}{cost.cpu_seconds:8.2f}{cost.megabytes:8.0f}{ratios}")


if __name__ == "__main__":
    main()
