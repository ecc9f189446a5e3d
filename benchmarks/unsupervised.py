"""Clusterers, FPGrowth and principal components, each on data that takes Weka some seconds."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness import Race, lines


def eigenvalues(answer: Path) -> list[list[str]]:
    """Each component's variance and shares. Its sign may differ, and with that its name."""
    return [line.split("\t")[:3] for line in lines(answer) if line.count("\t") == 3]


def races(setting) -> Iterator[Race]:
    def race(line: str, path: Path, more: str = "-t") -> Race:
        name = f"{line.partition('.')[2]}, {path.name.partition('.')[0]}"
        return setting.command(name, [*f"weka.{line} {more}".split(), path])

    yield race("clusterers.EM", setting.data("ionosphere"))
    yield race("clusterers.EM -N 8", setting.data("letter"))
    yield race("clusterers.HierarchicalClusterer", setting.made_up("table", 1_500))
    yield race("associations.FPGrowth -M 0.05 -N 5000", setting.data("supermarket"))
    wide, ranked = setting.made_up("numeric", 5_000, 300), "-s weka.attributeSelection.Ranker -i"
    components = race("attributeSelection.PrincipalComponents", wide, ranked)
    yield replace(components, agree=lambda ours, theirs: eigenvalues(ours) == eigenvalues(theirs))
