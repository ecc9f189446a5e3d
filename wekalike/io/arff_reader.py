"""Reading ARFF."""

import gzip
import re
from pathlib import Path

import numpy as np

from wekalike.data import Attribute, Header, Instances
from wekalike.errors import FileError
from wekalike.javacompat.text import unescape

_TOKEN = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(%.*)|([{}]|[^\s,{}'"%]+)""")


def _tokens(line: str) -> list[str | None]:
    found = (m for m in _TOKEN.finditer(line) if m.lastindex != 3)
    return [None if m[4] == "?" else m[4] or unescape(m[1] or m[2] or "") for m in found]


def read_arff(path: Path) -> Instances:
    raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    lines = enumerate(raw.decode("utf-8-sig", "surrogateescape").splitlines(), 1)
    relation, attributes = "", []
    for _, line in lines:
        words = [word or "" for word in _tokens(line)]
        keyword = words[0].lower() if words else ""
        if keyword == "@relation":
            relation = words[1]
        elif keyword == "@attribute" and words[2] == "{":
            attributes.append(Attribute.nominal(words[1], words[3:-1]))
        elif keyword == "@attribute":
            attributes.append(Attribute(words[1], "string" if words[2] == "string" else "numeric"))
        elif keyword == "@data":
            break
    codes = [{label: i for i, label in enumerate(a.labels)} for a in attributes]
    rows, weights = [], []
    for number, line in lines:
        plain = not re.search(r"""['"%{?]""", line)
        cells = list(line.replace(",", " ").split()) if plain else _tokens(line)
        if not cells:
            continue
        weights.append(float(cells[-2] or 1) if cells[-1] == "}" else 1.0)
        try:
            rows.append(
                [
                    np.nan
                    if c is None
                    else float(c)
                    if a.type == "numeric"
                    else k[c]
                    if a.type == "nominal"
                    else k.setdefault(c, len(k))
                    for c, a, k in zip(cells, attributes, codes, strict=False)
                ]
            )
        except (KeyError, ValueError) as error:
            raise FileError(f"{path}, line {number}: cannot read {error}") from None
    attributes = [
        Attribute(a.name, a.type, tuple(k)) for a, k in zip(attributes, codes, strict=True)
    ]
    values = np.array(rows, dtype=float).reshape(-1, len(attributes))
    return Instances(Header(relation, tuple(attributes)), values, weights)
