"""A plugin whose scheme lets a test watch, hold up or break an experiment's jobs."""

import os
import time
import uuid
from pathlib import Path

import wekalike as wk
from wekalike.classifiers.bayes.naive_bayes import NaiveBayes
from wekalike.core.parallel import available_cores
from wekalike.errors import warn
from wekalike.evaluation.measures import Measure


class Probe(wk.Classifier, name="probe.Probe"):
    """Naive Bayes. Each build leaves a file in `FOLDER/builds`, named after its process."""

    folder: str = wk.option("-F", "Where to leave notes and find orders.", default=".")

    def build(self, data):
        folder = Path(self.folder)
        (builds := folder / "builds").mkdir(exist_ok=True)
        (builds / f"{os.getpid()}-{available_cores()}-{uuid.uuid4().hex}").touch()
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and _must_wait(folder, os.listdir(builds)):
            time.sleep(0.02)
        if (folder / "parent").exists() and (folder / "parent").read_text() != str(os.getpid()):
            print("noise")
            warn("A worker's warning.")
            if (folder / "crash").exists():
                os._exit(9)
        if (folder / "break").exists() and data.header.relation == "iris":
            raise RuntimeError("broken on purpose")
        return NaiveBayes().build(data)


def _must_wait(folder, builds):
    if (folder / "hold").exists() and len(builds) > 5:
        return True
    return (folder / "share").exists() and len({name.split("-")[0] for name in builds}) < 2


@wk.hookimpl
def wekalike_schemes():
    return [Probe]


@wk.hookimpl
def wekalike_measures():
    return [Measure("misses", "False negatives", False, of_counts=lambda counts: counts.fn)]
