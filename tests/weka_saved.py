"""The random comparison's load mode: Weka trains and saves, and wekalike loads and predicts.

    python tests/weka_fuzz.py --load --weka "java -cp weka.jar" --count 250 --folder saved
    python tests/weka_fuzz.py --load --release 3.9.3 --weka "java -cp weka-3.9.3.jar" ...

One start of Weka does every case, so it needs a JDK. Weka's files and answers stay in the folder,
and a second run asks it nothing. A model is gzipped or saved without its header now and then.
Its distributions must agree to 9 digits. For 3.9.7, so must its text and the report of `-l`.
"""

import contextlib
import difflib
import io
import random
import shlex
import subprocess
import warnings
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from weka_cases import comparable
from weka_fuzz import GRAMMAR, damaged, expanded, source, with_full_names

import wekalike as wk
from wekalike.cli.main import main
from wekalike.core import Record

DRIVER = Path(__file__).with_name("weka") / "Saver.java"


class Case(NamedTuple):
    stem: Path
    words: list
    target: str
    form: str

    def file(self, ending):
        return Path(f"{self.stem}.{ending}")

    @property
    def model(self):
        return self.file({"plain": "model", "gzip": "model.gz", "bare": "bare.model"}[self.form])

    @property
    def loading(self):
        return [self.words[0], "-l", self.model, "-T", self.file("test.arff")]

    def jobs(self):
        saved = self.file("model") if self.form == "bare" else self.model
        general = [] if ".clusterers." in self.words[0] else ["-c", self.target, "-no-cv", "-v"]
        training = ["-t", self.file("arff"), "-d", saved, *general, *self.words[1:]]
        yield [self.file("trained"), "command", self.words[0], *training]
        if self.form == "bare":
            yield [self.file("report"), "bare", saved, self.model]
        else:
            yield [self.file("report"), "command", *self.loading]
        yield [self.file("answer"), "apply", self.model, self.file("test.arff"), self.target]


def draw(number, folder, release):
    rng = random.Random(number)
    line = rng.choice(GRAMMAR["saved_by_3_6" if release == "3.6" else "saved"])
    line, _, kind = line.partition(" -t ")
    kind, stem = expanded(kind, rng, 0), folder / str(number)
    scratch = folder / "text.arff"
    train, test = source(kind, rng, scratch), None
    if kind == "TEXT":
        test = source(kind, rng, scratch)
    line = with_full_names(expanded(line, rng, train.header.num_classes))
    form = rng.choice(["plain"] * 5 + ["gzip"] * (kind != "PLAIN") + ["bare"])
    case = Case(stem, shlex.split(line), str(train.header.class_index + 1), form)
    if not case.file("answer").exists():
        wk.write(damaged(train, rng), case.file("arff"))
        wk.write(damaged(train if test is None else test, rng), case.file("test.arff"))
    return case


def ask_weka(weka, cases, folder):
    while jobs := [job for case in cases for job in case.jobs() if not job[0].exists()]:
        listed = folder / "jobs.txt"
        listed.write_text("".join("\t".join(map(str, job)) + "\n" for job in jobs), "utf-8")
        subprocess.run([*shlex.split(weka), DRIVER, listed], stderr=subprocess.DEVNULL, check=True)


def differing_lines(theirs, ours):
    sides = (comparable("", text) for text in (theirs, ours))
    return list(difflib.unified_diff(*sides, lineterm="", n=0))[2:8]


def verdict(case, release):
    """Whether wekalike agrees, differs or refuses; and what to show of it."""
    answer = case.file("answer").read_text("utf-8")
    if "Weka exception" in answer:
        return "refused by Weka", []
    text, _, rows = answer.rpartition("@model\n")[2].partition("@distributions\n")
    data = wk.read(case.file("test.arff"), int(case.target) - 1)
    try:
        with warnings.catch_warnings(record=True, action="always") as said:
            fitted = wk.load(case.model, Record, header=data.header)
    except wk.WekalikeError as error:
        return "refused", [str(error)]
    wk.save(fitted, case.file("ours"))
    fitted = wk.load(case.file("ours"), Record)
    theirs, ours = np.loadtxt(io.StringIO(rows), ndmin=2), fitted.distribution(data)
    close = np.isclose(theirs, ours, rtol=1e-9, atol=1e-11, equal_nan=True).all(axis=1)
    if not close.all() and release != "3.9.7" and any("3.9.7" in str(w.message) for w in said):
        return "different, with a warning", []
    if not close.all():
        row = close.argmin()
        return "differs", [f"{(~close).sum()} rows; row {row}: {theirs[row]} but {ours[row]}"]
    if release != "3.9.7":
        return "same", []
    lines = differing_lines(text, fitted.describe())
    report = case.file("report").read_text("utf-8")
    if not lines and case.form != "bare" and "Weka exception" not in report:
        with contextlib.redirect_stdout(io.StringIO()) as out:
            main(list(map(str, case.loading)))
        lines = differing_lines(report, out.getvalue())
    return ("differs" if lines else "same"), lines


def compare_saved(weka, first, count, folder, only, release):
    folder.mkdir(parents=True, exist_ok=True)
    cases = [draw(number, folder, release) for number in range(first, first + count)]
    cases = [case for case in cases if only in shlex.join(case.words)]
    ask_weka(weka, cases, folder)
    tally = Counter()
    for case in cases:
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                contextlib.redirect_stderr(io.StringIO()),
            ):
                result, lines = verdict(case, release)
        except Exception as error:
            result, lines = "differs", [repr(error)]
        tally[result] += 1
        if lines:
            print(f"{case.model} {result}: {shlex.join(case.words)}", *lines, sep="\n    ")
    print(", ".join(f"{total} {result}" for result, total in tally.most_common()))
    return tally["differs"] > 0
