import gzip
import re
from pathlib import Path

import pytest

from wekalike import limits

HEAD = "@relation r\n@attribute x numeric\n@attribute y numeric\n@data\n"
BAGS = "@relation r\n" + "@attribute b relational\n" * 17


@pytest.mark.parametrize(
    ("variable", "limit", "name", "text"),
    [
        ("TEXT_BYTES", 1000, "d.arff.gz", HEAD + "1,2\n" * 300),
        ("TEXT_BYTES", 1000, "d.csv.gz", "x,y\n" + "1,2\n" * 300),
        ("LINE_BYTES", 100, "d.arff", HEAD + "1," + " " * 100 + "2\n3,4\n"),
        ("LINE_BYTES", 100, "d.csv", 'x,y\n1,"' + "a\n" * 60 + '"\n'),
        ("ATTRIBUTES", 1, "d.arff", HEAD),
        ("ATTRIBUTES", 1, "d.csv", "x,y\n1,2\n"),
        ("CELLS", 3, "d.arff", HEAD + "1,2\n3,4\n"),
        ("CELLS", 3, "d.csv", "x,y\n1,2\n3,4\n"),
        ("RELATIONAL_DEPTH", 16, "d.arff", BAGS),
    ],
)
def test_a_refusal_names_the_limit(refusal, tmp_path, monkeypatch, variable, limit, name, text):
    monkeypatch.setenv(f"WEKALIKE_MAX_{variable}", str(limit))
    pack = gzip.compress if name.endswith(".gz") else bytes
    (tmp_path / name).write_bytes(pack(text.encode()))
    message = refusal("weka.core.Instances", name)
    assert f"limit of {limit:,} " in message
    assert f"WEKALIKE_MAX_{variable}" in message


def test_the_docs_list_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "files.md").read_text()
    listed = re.findall(r"\| ([\d,]+) ?(MiB|GiB|) \| `(WEKALIKE_MAX_\w+)` \|", page)
    units = {"": 1, "MiB": 2**20, "GiB": 2**30}
    assert {name: int(size.replace(",", "")) * units[unit] for size, unit, name in listed} == {
        each.variable: each.default
        for each in vars(limits).values()
        if isinstance(each, limits.Limit)
    }
