"""Command lines that are compared with what real Weka printed for them.

`weka/AREA.txt` holds one case a line, on bundled data, and `weka/AREA.json.gz` holds Weka's output.
Steps are joined by ` && `; `cat FILE` prints a file; `{tmp}` is a scratch folder and `{here}` is
`tests/weka`. A case that starts with `--old` was recorded with Weka 3.6.14, whose reports have
another layout, so only its ARFF rows or its last confusion matrix are compared. After
`--old --model`, the model, the mean errors and every confusion matrix are.

To record new cases, give the command that starts Weka:

    python tests/weka_cases.py AREA --weka "java -cp weka.jar" --old "java -cp weka-3.6.14.jar"
"""

import argparse
import contextlib
import gzip
import io
import json
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from wekalike.cli.main import main

FOLDER = Path(__file__).resolve().parent / "weka"
DATA = FOLDER.parents[1] / "arff_data"
OLD, OLD_MODEL = "--old ", "--old --model "
UNSTABLE = re.compile(r"\s*(Time taken to|Elapsed time|Date:|Number of kernel evaluations)")
# Weka's LAGDHillClimber prints its steps ahead of the report.
LAGD_TRACE = re.compile(
    r"Initializing Cache|Look Ahead Depth|Next Iteration|DeltaScore|Performing last|\d+ \d+ \d+$"
)
WEKA_FAILED = re.compile(r"Weka exception|Exception in thread|^\s+(at )?weka\.\S+\(\w+\.java", re.M)


def areas():
    return sorted(path.stem for path in FOLDER.glob("*.txt"))


def cases(area):
    lines = (FOLDER / f"{area}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def recorded(area):
    path = FOLDER / f"{area}.json.gz"
    return json.loads(gzip.decompress(path.read_bytes())) if path.exists() else {}


def run_wekalike(words):
    """The standard output of one command, run in this process."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert main(words) == 0
    return output.getvalue()


def run_weka(command, words):
    done = subprocess.run(
        [*command, *words], stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    # Weka reports most failures on standard error and still exits with 0.
    if done.returncode or WEKA_FAILED.search(done.stderr):
        raise RuntimeError(f"Weka refuses {shlex.join(words)}:\n{done.stderr[:500]}")
    return done.stdout


def output_of(case, run):
    """Run a case in the folder of the bundled data; `run` turns one step's words into text."""
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(DATA):
        places = {"{tmp}": scratch, "{here}": str(FOLDER)}
        text = ""
        for step in case.removeprefix(OLD_MODEL).removeprefix(OLD).split(" && "):
            words = shlex.split(re.sub(r"\{(tmp|here)\}", lambda mark: places[mark[0]], step))
            text += Path(words[1]).read_text(encoding="utf-8") if words[0] == "cat" else run(words)
        for mark, place in places.items():
            text = text.replace(place, mark)
        return text


def comparable(case, text):
    """The lines that must agree: no blanks or timings, and long doubles cut to 9 digits."""
    text = re.sub(r"\d+\.\d{10,}(E-?\d+)?", lambda number: f"{float(number[0]):.9g}", text)
    lines = [line.rstrip() for line in text.splitlines() if not UNSTABLE.match(line)]
    lines = [line for line in lines if line and not ("LAGD" in case and LAGD_TRACE.match(line))]
    if case.startswith(OLD_MODEL):
        return model_and_errors(lines)
    starts = [i for i, line in enumerate(lines) if line in ("@data", "=== Confusion Matrix ===")]
    return lines[starts[-1] :] if starts and case.startswith(OLD) else lines


def model_and_errors(lines):
    """What the reports of Weka 3.6 and 3.9 have in common. The first never prints -0."""
    kept, whole = [], True
    for line in lines:
        if line.startswith("=== "):
            whole = line.startswith(("=== Classifier model", "=== Confusion Matrix"))
        elif (whole and not line.startswith("Options:")) or re.match("(Mean|Root mean) ", line):
            kept.append(re.sub(r"-0(?![.\d])", " 0", line))
    return kept


def record(area, weka, old):
    """Ask Weka for the cases that have no output yet, and forget those that are gone."""
    known, outputs = recorded(area), {}
    for case in cases(area):
        command = shlex.split(old if case.startswith(OLD) else weka)
        try:
            outputs[case] = known.get(case) or output_of(case, lambda w, c=command: run_weka(c, w))
        except RuntimeError as error:
            print(error)
    packed = gzip.compress(json.dumps(outputs, indent=0).encode(), mtime=0)
    (FOLDER / f"{area}.json.gz").write_bytes(packed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Record real Weka's output for an area's cases.")
    parser.add_argument("area")
    parser.add_argument("--weka", required=True, help="the command that starts Weka 3.9.7")
    parser.add_argument("--old", default="", help="the command that starts Weka 3.6.14")
    record(**vars(parser.parse_args()))
