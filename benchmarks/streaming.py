"""Jobs on a file that neither side holds in memory."""

import filecmp
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from harness import Race

if TYPE_CHECKING:
    from groups import Setting

BAYES = "weka.classifiers.bayes.NaiveBayesUpdateable"
REMOVE = "weka.filters.unsupervised.attribute.Remove"
LISTING = "weka.classifiers.evaluation.output.prediction.CSV -p first-last -distribution"


def repeated(setting: "Setting", megabytes: int) -> Path:
    """A small table's rows, over and over until the file has this size."""
    path = setting.scratch / f"repeated-{megabytes}.arff"
    if not path.exists():
        head, mark, rows = setting.made_up("table", 20_000).read_bytes().partition(b"@data\n")
        with path.open("wb") as file:
            file.write(head + mark)
            while file.tell() < megabytes * 1e6:
                file.write(rows)
    return path


def same_labels(ours: Path, theirs: Path) -> bool:
    """Whether every hundredth row has the same prediction, though the columns differ."""
    with ours.open() as table, theirs.open() as listing:
        column = next(table).split(",").index("predicted")
        listed = (line for line in listing if line[0].isdigit())
        pairs = zip_longest(islice(table, 0, None, 100), islice(listed, 0, None, 100))
        return all(
            a and b and a.split(",")[column] == b.split(",")[2].partition(":")[2] for a, b in pairs
        )


def races(setting: "Setting") -> Iterator[Race]:
    large, tenth = repeated(setting, 2000), repeated(setting, 200)
    words = [BAYES, "-t", large, "-no-cv", "-v"]
    yield setting.command("NaiveBayesUpdateable, 2 GB", words)
    race = setting.command("Remove, 2 GB", [REMOVE, "-R", 1, "-i", large])
    yield replace(race, agree=lambda ours, theirs: filecmp.cmp(ours, theirs, shallow=False))

    small = setting.made_up("table", 20_000)
    words = [BAYES, "-t", small, "-T", tenth, "-o", "-v"]
    yield setting.command("Scoring a -T file, 200 MB", words)

    ours, theirs = setting.scratch / "ours.model", setting.scratch / "peer.model"
    saving = setting.command("", [BAYES, "-t", small, "-no-cv", "-d"])
    for command, model in ((saving.ours, ours), (saving.peer, theirs)):
        if command:
            subprocess.run([*command, model], check=True, capture_output=True)
    race = setting.command("predict, 200 MB", ["predict", ours, tenth])
    words = [BAYES, "-l", theirs, "-T", tenth, "-classifications", LISTING]
    yield replace(race, peer=setting.command("", words).peer, agree=same_labels)
    yield replace(setting.command("predict, 2 GB", ["predict", ours, large]), peer=None)
