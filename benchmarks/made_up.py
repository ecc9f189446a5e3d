"""Write seeded, made-up data: python benchmarks/made_up.py KIND SIZE... FILE"""

import sys
from functools import partial

import numpy as np

import wekalike as wk

NUMERIC, NOMINAL, LABELS = 20, 9, ("low", "mid", "high", "top")
WORDS, LENGTH = 60_000, 250
VOCABULARY = 50_000
DATASETS = 100
# How many of each ten inputs are nominal, and the shares at which a score is cut into classes.
SHAPES = {
    "mixed": (3, [0.25, 0.5, 0.75]),
    "binary": (3, [0.75]),
    "nominal": (10, [0.25, 0.5, 0.75]),
    "numeric": (0, [0.25, 0.5, 0.75]),
    "regression": (0, []),
}


def table(rows: int, path: str) -> None:
    """Thirty attributes. The class shifts each number a little, and is copied into some labels."""
    random = np.random.default_rng(1)
    classes = random.integers(len(LABELS), size=(rows, 1))
    numbers = random.normal(5 + random.normal(size=(len(LABELS), NUMERIC))[classes[:, 0]], 1.5)
    noise = random.integers(len(LABELS), size=(rows, NOMINAL))
    codes = np.hstack([np.where(random.random(noise.shape) < 0.2, classes, noise), classes])
    types = ["numeric"] * NUMERIC + ["{" + ",".join(LABELS) + "}"] * (NOMINAL + 1)
    line = ",".join(["%.3f"] * NUMERIC + ["%s"] * (NOMINAL + 1)) + "\n"
    with open(path, "w") as file:
        declared = "".join(f"@attribute a{j} {kind}\n" for j, kind in enumerate(types))
        file.write(f"@relation table\n{declared}@data\n")
        for values, labels in zip(numbers.tolist(), np.array(LABELS)[codes].tolist(), strict=True):
            file.write(line % (*values, *labels))


def numbers(rows: int, path: str) -> None:
    """Friedman's first regression problem: ten inputs, of which five matter."""
    random = np.random.default_rng(1)
    x = random.random((10, rows))
    y = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]
    declared = "".join(f"@attribute a{j} numeric\n" for j in range(len(x) + 1))
    cells = np.vstack([x, y + random.normal(size=rows)]).T
    np.savetxt(path, cells, "%.3f", ",", header=f"@relation numbers\n{declared}@data", comments="")


def shaped(shape: str, rows: int, inputs: int, path: str) -> None:
    """The class is a noisy function of the first ten inputs, so more of them make it no easier."""
    nominal, shares = SHAPES[shape]
    random = np.random.default_rng(1)
    x = random.random((inputs, rows))
    y = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + np.arange(7, 0, -1) @ x[3:10]
    y += random.normal(size=rows)
    codes = [(each * len(LABELS)).astype(int) for each in x]
    columns = [*x.round(3), np.searchsorted(np.quantile(y, shares), y) if shares else y.round(3)]
    attributes = [wk.Attribute(f"a{j}") for j in range(inputs + 1)]
    for j in range(inputs):
        if j % 10 >= 10 - nominal:
            columns[j], attributes[j] = codes[j], wk.Attribute.nominal(f"a{j}", LABELS)
    if shares:
        attributes[-1] = wk.Attribute.nominal("class", LABELS[: len(shares) + 1])
    wk.write(wk.Instances(wk.Header(shape, attributes), np.column_stack(columns)), path)


def texts(rows: int, length: int, path: str) -> None:
    """Documents of two classes."""
    corpus(rows, path, length, LABELS[:2])


def corpus(rows: int, path: str, length: int = LENGTH, labels: tuple = LABELS) -> None:
    """Word frequencies fall off by a power law, and each class shifts the ranks a little."""
    random = np.random.default_rng(1)
    bounds = np.cumsum(np.arange(1, WORDS + 1) ** -0.85)
    names = np.array([f"w{rank}" for rank in range(WORDS + len(LABELS))], dtype=object)
    with open(path, "w") as file:
        file.write("@relation corpus\n@attribute text string\n")
        file.write(f"@attribute topic {{{','.join(labels)}}}\n@data\n")
        for row in range(rows):
            label = row % len(labels)
            ranks = np.searchsorted(bounds, random.random(length) * bounds[-1]) + label
            file.write(f"'{' '.join(names[ranks])}',{labels[label]}\n")


def words(rows: int, path: str) -> None:
    """Sparse counts of 50,000 words, about 55 a row. Six words of a row hint at its class."""
    random = np.random.default_rng(1)
    bounds = np.cumsum(np.arange(1, VOCABULARY + 1) ** -0.85)
    column_of = random.permutation(VOCABULARY)
    with open(path, "w") as file:
        declared = "".join(f"@attribute w{j} numeric\n" for j in range(VOCABULARY))
        file.write(f"@relation words\n{declared}@attribute topic {{no,yes}}\n@data\n")
        for is_topical in random.random(rows) < 0.3:
            ranks = np.searchsorted(bounds, random.random(58) * bounds[-1])
            ranks[:6] = random.integers(100, size=6) + (200 if is_topical else 230)
            columns, counts = np.unique(column_of[ranks], return_counts=True)
            cells = [f"{j} {n}" for j, n in zip(columns.tolist(), counts.tolist(), strict=True)]
            file.write("{" + ",".join(cells + [f"{VOCABULARY} yes"] * int(is_topical)) + "}\n")


def results(count: int, path: str) -> None:
    """Real rows with all their columns, repeated under other names of data sets and schemes."""
    real = wk.Experiment(["NaiveBayes", "J48"], ["diabetes"]).run().table
    rows, names = np.arange(count), real.header.names
    dataset, label, version = map(
        names.index, ("Key_Dataset", "Scheme_label", "Key_Scheme_version_ID")
    )
    large = real.take(rows % len(real))
    copy = rows // (len(real) * DATASETS)
    codes = {
        dataset: rows // len(real) % DATASETS,
        label: large.column(label) + 2 * copy,
        version: copy,
    }
    attributes = {
        j: wk.Attribute.nominal(names[j], (f"n{i}" for i in range(int(cells.max()) + 1)))
        for j, cells in codes.items()
    }
    wk.Results(large.with_columns(codes, attributes)).save(path)


if __name__ == "__main__":
    kind, *sizes, path = sys.argv[1:]
    kinds = {each.__name__: each for each in (table, numbers, texts, corpus, words, results)}
    kinds |= {shape: partial(shaped, shape) for shape in SHAPES}
    kinds[kind](*map(int, sizes), path)
