"""Compare random command lines with a real Weka. It needs Java, so pytest does not run it.

    python tests/weka_fuzz.py --weka "java -cp weka.jar" --count 500 --folder differences

Case n depends only on n. Its data is a bundled set, cut down and perhaps given weights, missing
values, sparse rows or another class. A case that differs leaves its files in the folder.
"""

import argparse
import contextlib
import difflib
import io
import random
import re
import shlex
from collections import Counter
from pathlib import Path

import numpy as np
from weka_cases import comparable, run_weka

import wekalike as wk
from wekalike.cli.main import main
from wekalike.core import registry

# `{a|b}` is a choice, `[a]` may be left out, and `<name>` is a line drawn from that table.
GRAMMAR = {
    "simple": [
        "NaiveBayes {|-K|-D} [-O]",
        "J48 {|-U|-S|-C 0.05|-C 0.45} [-B] [-A] [-J] [-O] [-M {1|4|9}]",
        "J48 [-L] [-U] [-doNotMakeSplitPointActualValue]",
        "RandomTree [-K {1|3}] [-M {2|5}] [-depth {2|5}] [-N 3] [-B] [-U] [-S {2|99}]",
        "REPTree [-P] [-M {1|5}] [-N {2|5}] [-L 3] [-I {0|1}] [-R] [-S {2|99}]",
        "DecisionStump",
        "OneR [-B {1|3|12}]",
        "PART {|-U|-C 0.1|-R -N 4 -Q 5} [-B] [-J] [-M {1|5}]",
        "JRip [-F {2|4}] [-N {1|4}] [-O {0|1|3}] [-E] [-P] [-S {2|99}]",
        'IBk [-K {2|3|7}] {||-I|-F} [-X] [-E] [-W 40] [-A "LinearNNSearch -A <distance>"]',
        "Logistic -R {0.1|1|10} [-S]",
        'SMO [-C {0.1|5}] [-N {1|2}] [-K "{PolyKernel -E 2|PolyKernel -E 2 -L|RBFKernel -G 0.5}"]',
        "MultilayerPerceptron -N {5|20} [-H {3|2,2|0|o}] [-L 0.1] [-M 0.6] [-D] [-V 20] [-S 3]",
    ],
    "regressor": [
        "LinearRegression [-S {1|2}] [-C] [-R 0.5] [-additional-stats]",
        "REPTree [-P] [-M {1|5}] [-V 0.05] [-S {2|99}]",
        "RandomTree [-K 2] [-M 4] [-N 3] [-S 7]",
        "RandomForest -I 4 [-O]",
        "DecisionStump",
        "IBk [-K {2|5}] {||-I|-F} [-X] [-E]",
        "MultilayerPerceptron -N 10 [-H 2]",
        "Bagging -I 3 [-P 60] [-O]",
        "Stacking -X 3 -M LinearRegression -B IBk -B REPTree",
    ],
    "network": [
        "BayesNet -D -Q local.K2 -- -P {1|2|4} [-N] <score>",
        "BayesNet -D -Q local.TAN -- <score> [-E SimpleEstimator -- -A {0.1|2}]",
        "BayesNet -D -Q local.{{|Repeated}HillClimber|TabuSearch} -- -P 2 [-R] [-N] <score>",
        "BayesNet -D -Q local.SimulatedAnnealing -- -U 200 [-D 0.5] [-R 5] <score>",
        "BayesNet -D -Q global.K2 -- -P 2 [-Q] [-S {LOO-CV|k-Fold-CV|Cumulative-CV}]",
        "BayesNet -D -Q global.{TAN --|HillClimber -- -P 2} [-Q] [-S {LOO-CV|k-Fold-CV}]",
        "BayesNet -D -Q local.LAGDHillClimber -- -P 2 [-L 1] [-G 3] <score>",
        "BayesNet -D -Q local.K2 -- -P 1 <score> -E BMAEstimator -- [-k2] [-A 1]",
    ],
    "ensemble": [
        "RandomForest -I {3|10} [-K 2] [-depth 4] [-P 60] [-O] [-B] [-attribute-importance] [-S 5]",
        "Bagging -I 3 [-P 70] [-O] [-represent-copies-using-weights] [-S 4] -W <member>",
        "AdaBoostM1 -I {3|8} [-Q] [-P 90] [-S 4] -W <member>",
        'Vote -R {AVG|PROD|MAJ|MIN|MAX} -B "<quoted>" -B "<quoted>" [-B "<quoted>"]',
        'Stacking -X {2|4} [-S 3] -M {J48|NaiveBayes} -B "<quoted>" -B "<quoted>"',
        'FilteredClassifier -F "<preparation>" [-S 4] -W <member>',
        'CVParameterSelection -X 3 -P "{C 0.1 0.4 3|M 2 6 3}" -W J48',
        "CostSensitiveClassifier -cost-matrix <costs> [-M] -W <member>",
        'AttributeSelectedClassifier {|-E InfoGainAttributeEval -S "Ranker -N 3"} -W <member>',
    ],
    "member": ["J48 -- -M {2|4}", "NaiveBayes", "REPTree", "RandomTree", "OneR", "DecisionStump"],
    "quoted": ["J48 -M {2|4}", "NaiveBayes", "IBk -K 3", "RandomTree", "OneR", "PART", "JRip"],
    "distance": ["{Euclidean|Manhattan}Distance"],
    "score": ["[-mbc] -S {BAYES|BDeu|MDL|AIC|ENTROPY}"],
    "preparation": [
        "supervised.attribute.Discretize [-K] [-E] [-D]",
        "unsupervised.attribute.Discretize -B {2|5} {|-F|-O} [-Y]",
        "{supervised|unsupervised}.attribute.NominalToBinary [-N] [-A]",
        "Normalize [-S 2 -T -1]",
        "{Standardize|ReplaceMissingValues|RemoveUseless -M 50|Remove -R 2|RemoveDuplicates}",
        "{supervised|unsupervised}.instance.Resample -Z {50|90} [-no-replacement] [-S 6]",
        "SpreadSubsample -M {1|2} [-X 15] [-W]",
        "ClassBalancer",
    ],
    "filter": [
        "<preparation>",
        "<preparation>",
        "{Stratified|}RemoveFolds -N {3|5} -F 2 [-V] [-S 3]",
        "{RemovePercentage -P 33|RemoveRange -R 2-5,last} [-V]",
        "RemoveWithValues -C {1|2|last} -S 3 -L first [-V] [-M]",
        "{Randomize -S 8|NonSparseToSparse|SparseToNonSparse|AddID|Reorder -R last-first}",
        "NumericToNominal -R {1|1-3}",
    ],
    "words": [
        "StringToWordVector [-W {5|20}] [-C] [-T] [-I] [-L] [-N 1] [-M 2] [-O] [-P w_] <tokens>",
    ],
    "tokens": [
        "[-stemmer {|Iterated}LovinsStemmer] [-stopwords-handler Rainbow]",
        '-tokenizer "{AlphabeticTokenizer|NGramTokenizer -max 2|CharacterNGramTokenizer -max 2}"',
    ],
    "selection": [
        "{InfoGain|GainRatio|SymmetricalUncert}AttributeEval [-M] -s <ranker>",
        "{CorrelationAttributeEval|OneRAttributeEval [-F 3] [-D] [-B 3]} -s <ranker>",
        "ReliefFAttributeEval [-K 3] [-M 15] [-W] -s <ranker>",
        "CfsSubsetEval [-M] [-L] -s <subsets>",
        "WrapperSubsetEval -F 2 -B {NaiveBayes|OneR} -s GreedyStepwise",
    ],
    "ranker": ['"Ranker [-N 3] [-T 0.02]"'],
    "subsets": ['"BestFirst [-D {0|2}] [-N 2]"', '"GreedyStepwise [-B] [-C] [-R]"'],
    "test": ["<rows> <output>"],
    "rows": [
        "-x {2|3|5} -s {1|7|123}",
        "-x 3",
        "-split-percentage {50|70} [-preserve-order]",
        "{-T OTHER|-T OTHER|-no-cv}",
    ],
    "output": [
        "",
        "[-k] [-v] [-o]",
        "[-k] [-r] [-m MATRIX]",
        "{-p {0|1|first-last} [-distribution]|-g|-toggle Coverage,MCC}",
        '{|-classifications "{PlainText|prediction.CSV} [-p 1-2] [-distribution] [-decimals 5]"}',
    ],
    "command": [
        *["<simple> -t DATA <test>"] * 9,
        *["<ensemble> -t DATA <test>"] * 5,
        *["<network> -t DATA <test>"] * 2,
        *["<regressor> -t NUMERIC <test>"] * 3,
        *["<filter> -i DATA -c CLASS"] * 3,
        "SimpleKMeans -t PLAIN -N {2|4} [-S 3] [-V] [-M] [-init {1|3}] [-A <distance>] [-c CLASS]",
        *["<selection> -i DATA -c CLASS [-x 3 -n {1|7}]"] * 3,
        "Apriori -t BASKETS [-N 25] [-M 0.3] [-I] [-R] {-C 0.7|-T {1|3} -C 1.1|-T 2 -C 0.05|-A}",
        "<words> -i TEXT -c CLASS",
        'FilteredClassifier -F "StringToWordVector [-C] [-W 9]" -W <member> -t TEXT <test>',
    ],
}
SETS = "breast-cancer contact-lenses credit-g diabetes glass iris labor vote paper/hepatitis"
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
    data = wk.dataset(rng.choice(names.split()))
    fitting = [j for j, each in enumerate(data.attributes) if each.is_numeric == numeric]
    return data.with_class(rng.choice(fitting) if rng.random() < 0.2 else fitting[-1])


def draw_case(number, folder):
    """Write the case's files, and return its command line."""
    rng = random.Random(number)
    template = rng.choice(GRAMMAR["command"])
    path, other, matrix = (folder / f"{number}.{end}" for end in ("arff", "test.arff", "cost"))
    data = source(template, rng, path)
    classes = data.header.num_classes
    words = shlex.split(with_full_names(expanded(template, rng, classes)))
    target = str(data.header.class_index + 1)
    wk.write(damaged(data, rng), path)
    wk.write(damaged(data, rng), other)
    matrix.write_text("\n".join([f"{classes} {classes}", *cost_rows(rng, classes), ""]))
    if "<test>" in template:
        # General flags go first, since Weka does not look for them after a member's "--".
        cut = words.index("-t")
        words = [words[0], "-c", target, *words[cut:], *words[1:cut]]
    names = dict.fromkeys(("DATA", "NUMERIC", "PLAIN", "BASKETS", "TEXT"), path)
    names |= {"OTHER": other, "MATRIX": matrix, "CLASS": target}
    return [str(names.get(word, word)) for word in words]


def renumbered(text):
    """Number a graph's nodes in order, since Weka names some by Java's object hashes."""
    if not text.lstrip().startswith("digraph"):
        return text
    seen = {}
    return re.sub(r"\bN[0-9a-f]+\b", lambda node: f"N{seen.setdefault(node[0], len(seen))}", text)


def verdict(words, weka):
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
    sides = (comparable(shlex.join(words), renumbered(text)) for text in (theirs, out.getvalue()))
    lines = list(difflib.unified_diff(*sides, lineterm="", n=0))[2:]
    return ("differs" if lines else "same"), lines


def fuzz(weka, first, count, folder, only):
    folder.mkdir(parents=True, exist_ok=True)
    tally = Counter()
    for number in range(first, first + count):
        words = draw_case(number, folder)
        result, lines = verdict(words, shlex.split(weka)) if only in shlex.join(words) else ("", [])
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
    raise SystemExit(fuzz(**vars(parser.parse_args())))
