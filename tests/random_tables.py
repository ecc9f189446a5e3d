"""Small, awkward data sets for the property-based tests of file formats."""

import math

import numpy as np
from hypothesis import strategies as st

import wekalike as wk

AWKWARD = "ab1 ,;?%{}'\"\\\t\n\r\x00\x1e\xa0é東@"
TYPES = ("numeric", "nominal", "string", "date", "relational")
PATTERN = "yyyy-MM-dd HH:mm:ss.SSS G"
texts = st.text(AWKWARD, max_size=4) | st.text("ab c", max_size=3)


@st.composite
def tables(draw, depth=1, types=TYPES, texts=texts):
    count, attributes, columns = draw(st.integers(0, 3)), [], []
    weights = st.sampled_from([1.0, 1.0, 1.0, 0.1 + 0.2])
    for name in draw(st.lists(texts, min_size=1, max_size=3, unique=True)):
        kind = draw(st.sampled_from(types if depth else types[:-1]))
        labels = draw(st.lists(texts, min_size=1, max_size=3, unique=True))
        details, cells = {"labels": labels}, st.integers(0, len(labels) - 1)
        if kind == "numeric":
            details, cells = {}, st.floats()
        elif kind == "date":
            details, cells = {"date_format": PATTERN}, st.integers(-(10**14), 10**14)
        elif kind == "relational":
            bag = draw(tables(depth - 1, texts=texts))
            details, cells = (
                {"inner": bag.header.structure().attributes, "bags": (bag,)},
                st.just(0),
            )
        attributes.append(wk.Attribute(name, kind, weight=draw(weights), **details))
        columns.append(draw(st.lists(cells | st.just(math.nan), min_size=count, max_size=count)))
    row_weights, sparse = ([draw(each) for _ in range(count)] for each in (weights, st.booleans()))
    values = np.array(columns, dtype=float).T
    return wk.Instances(wk.Header(draw(texts), tuple(attributes)), values, row_weights, sparse)


def meaning(data):
    """What the data says, however its strings and bags are numbered."""

    def cell(attribute, value):
        if value != value:
            return None
        if attribute.type == "relational":
            return meaning(attribute.bags[int(value)])
        return value if attribute.is_numeric else attribute.labels[int(value)]

    rows = [list(map(cell, data.attributes, row)) for row in data.values.tolist()]
    return data.header.structure().attributes, rows, data.weights.tolist(), data.sparse.tolist()
