"""Compare random command lines with a real Weka. It needs Java, so pytest does not run it.

    python tests/weka_fuzz.py --weka "java -cp weka.jar" --count 500 --folder differences

Each file in `grammars/` is an area, whose `command` table holds its lines. `{a|b}` is a choice,
`[a]` may be left out, and `<name>` is a line drawn from that table, of any area. An area that
sets `OLD = True` is for Weka 3.6, and is drawn only when `--area` names it.

Case n depends only on n and the areas. Its data is a bundled set, cut down and perhaps given
weights, missing values, sparse rows or another class. A case that differs leaves its files.
`weka_saved.py` describes the mode `--load`.
"""

import argparse
import contextlib
import difflib
import io
import random
import re
import runpy
import shlex
from collections import Counter
from pathlib import Path

import numpy as np
from weka_cases import OLD, OLD_MODEL, comparable, run_weka

import wekalike as wk
from wekalike.cli.main import main
from wekalike.core import registry

AREAS = {
    path.stem: runpy.run_path(str(path))
    for path in sorted(Path(__file__).with_name("grammars").glob("*.py"))
}
GRAMMAR = {name: lines for area in AREAS.values() for name, lines in area["GRAMMAR"].items()}
SETS = "breast-cancer contact-lenses credit-g diabetes glass iris labor vote paper/hepatitis"
BINARY_SETS = "breast-cancer credit-g diabetes ionosphere labor vote paper/hepatitis"
POINT_SETS = "diabetes glass ionosphere iris"
BASKET_SETS = "breast-cancer contact-lenses vote weather.nominal"
WORDS = "the of Corn corn prices priced pricing rose, fell. U.S. don't 1987 (wheat) exports"
NUMERIC_SETS = "cpu cpu.with.vendor labor paper/abalone paper/winered"


def expanded(text, rng, classes):
    """Make every choice in a line of the grammar, innermost first."""

    def choose(match):
        if match[1] is not None:
            return rng.choice(match[1].split("|"))
        if match[2] is not None:
            return match[2] if rng.random() < 0.35 else ""
        return "COSTS" if match[3] == "costs" else rng.choice(GRAMMAR[match[3]])

    while (made := re.sub(r"\{([^{}\[\]]*)\}|\[([^{}\[\]]*)\]|<(\w+)>", choose, text)) != text:
        text = made
    return " ".join(text.split()).replace("COSTS", f'"[{"; ".join(cost_rows(rng, classes))}]"')


def cost_rows(rng, classes):
    return [
        " ".join(str(rng.randint(1, 5) * (i != j)) for j in range(classes)) for i in range(classes)
    ]


def with_full_names(line):
    """Weka wants full names, where the grammar has short ones."""

    def full(match):
        with contextlib.suppress(wk.OptionError):
            return registry.find(match[0], wk.Scheme).name
        return match[0]

    return re.sub(r"(?<![\w.-])(\w+\.)*[A-Z]\w\w+", full, line)


def damaged(data, rng):
    """Some of the rows, perhaps with weights, missing values or in sparse form."""
    draws = np.random.default_rng(rng.getrandbits(32))
    data = data.take(draws.permutation(len(data))[: rng.choice([20, 60, 150, 300])])
    values = data.values.copy()
    if rng.random() < 0.3:
        holes = draws.random(values.shape) < rng.choice([0.03, 0.2])
        holes[:, data.header.class_index] &= rng.random() < 0.3
        values[holes] = np.nan
    weighted = rng.random() < 0.25
    row_weights = draws.choice([0.5, 1, 1.5, 3], len(data)) if weighted else None
    return wk.Instances(data.header, values, row_weights, sparse=rng.random() < 0.1)


def documents(rng):
    """Short texts of two classes, which favour different words."""
    text = "@relation news\n@attribute text string\n@attribute topic {a,b}\n@data\n"
    for label in rng.choices("ab", k=60):
        pool = WORDS.split()[:10] if label == "a" else WORDS.split()[4:]
        words = rng.choices(pool, k=rng.randint(1, 12))
        text += f'"{" ".join(words)}",{label}\n'
    return text


def source(template, rng, path):
    """Data of the kind that the template asks for, with its class set."""
    if "TEXT" in template:
        path.write_text(documents(rng), encoding="utf-8")
        return wk.read(path).with_class(1)
    numeric = "NUMERIC" in template
    names = NUMERIC_SETS if numeric else BASKET_SETS if "BASKETS" in template else SETS
    names = BINARY_SETS if "BINARY" in template else names
    names = "vote" if "ITEMS" in template else POINT_SETS if "POINTS" in template else names
    data = wk.dataset(rng.choice(names.split()))
    fitting = [j for j, each in enumerate(data.attributes) if each.is_numeric == numeric]
    if "BINARY" in template:
        fitting = [j for j in fitting if len(data.attributes[j].labels) == 2]
    return data.with_class(rng.choice(fitting) if rng.random() < 0.2 else fitting[-1])


def commands(areas):
    chosen = areas or [name for name, area in AREAS.items() if not area.get("OLD")]
    return [line for name in chosen for line in AREAS[name]["GRAMMAR"]["command"]]


def is_old(areas):
    return any(AREAS[name].get("OLD") for name in areas or ())


def draw_case(number, folder, areas=()):
    """Write the case's files, and return its command line."""
    rng = random.Random(number)
    template = rng.choice(commands(areas))
    path, other, matrix = (folder / f"{number}.{end}" for end in ("arff", "test.arff", "cost"))
    data = source(template, rng, path)
    classes = data.header.num_classes
    words = shlex.split(with_full_names(expanded(template, rng, classes)))
    target = str(data.header.class_index + 1)
    training = damaged(data, rng)
    if is_old(areas) and not registry.find(words[0], wk.Scheme).capabilities.weights:
        # Weka 3.6 does not refuse them, as later ones do.
        training = training.with_weights(None)
    wk.write(training, path)
    wk.write(damaged(data, rng), other)
    matrix.write_text("\n".join([f"{classes} {classes}", *cost_rows(rng, classes), ""]))
    if "<test>" in template or "<old_rows>" in template:
        # General flags go first, since Weka does not look for them after a member's "--".
        cut = words.index("-t")
        words = [words[0], "-c", target, *words[cut:], *words[1:cut]]
    names = dict.fromkeys(("DATA", "BINARY", "NUMERIC", "PLAIN", "BASKETS", "TEXT"), path)
    names |= {"ITEMS": path, "POINTS": path}
    names |= {"OTHER": other, "MATRIX": matrix, "CLASS": target}
    return [str(names.get(word, word)) for word in words]


def renumbered(text):
    """Number a graph's nodes in order, since Weka names some by Java's object hashes."""
    if not text.lstrip().startswith("digraph"):
        return text
    seen = {}
    return re.sub(r"\bN[0-9a-f]+\b", lambda node: f"N{seen.setdefault(node[0], len(seen))}", text)


def difference(words, theirs, ours, old=False):
    case = (OLD if ".filters." in words[0] else OLD_MODEL) * old + shlex.join(words)
    sides = (comparable(case, renumbered(text)) for text in (theirs, ours))
    return list(difflib.unified_diff(*sides, lineterm="", n=0))[2:]


def verdict(words, weka, old=False):
    """One of same, differs, or refused by Weka; and the lines of any difference."""
    try:
        theirs = run_weka(weka, words)
    except RuntimeError:
        return "refused by Weka", []
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()) as err,
    ):
        try:
            status = main(words)
        except Exception as error:
            return "differs", [repr(error)]
    if status:
        return "differs", [err.getvalue().strip()]
    lines = difference(words, theirs, out.getvalue(), old)
    return ("differs" if lines else "same"), lines


def fuzz(weka, first, count, folder, only, area):
    folder.mkdir(parents=True, exist_ok=True)
    tally, old = Counter(), is_old(area)
    for number in range(first, first + count):
        words = draw_case(number, folder, area)
        result, lines = (
            verdict(words, shlex.split(weka), old) if only in shlex.join(words) else ("", [])
        )
        tally[result] += 1
        if result == "differs":
            sides = [[line for line in lines if line[0] == sign][:3] for sign in "-+"]
            print(
                f"{number}: {shlex.join(words)}",
                *(sides[0] + sides[1] or lines),
                sep="\n    ",
                flush=True,
            )
        else:
            for path in folder.glob(f"{number}.*"):
                path.unlink()
    print(", ".join(f"{total} {result}" for result, total in tally.most_common() if result))
    return tally["differs"] > 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--weka", required=True, help="the command that starts Weka 3.9.7")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--folder", type=Path, required=True, help="where the data files go")
    parser.add_argument("--only", default="", help="run only the lines that contain this text")
    parser.add_argument("--area", nargs="*", choices=AREAS, help="draw only from these areas")
    parser.add_argument("--load", action="store_true", help="Weka saves, and wekalike loads")
    parser.add_argument(
        "--release", default="3.9.7", help="with --load, Weka's, such as 3.9.3 or 3.6"
    )
    given = vars(parser.parse_args())
    if given.pop("load"):
        from weka_saved import compare_saved

        del given["area"]
        raise SystemExit(compare_saved(**given))
    del given["release"]
    raise SystemExit(fuzz(**given))
