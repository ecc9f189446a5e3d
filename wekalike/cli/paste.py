"""Command lines as people paste them from lab sheets, PDFs and the Explorer."""

import re

from wekalike.core.words import UnknownFlagError, join_options, split_options

# Hyphen, non-breaking hyphen, figure dash, en dash and minus; a word processor makes -- an em dash.
_DASHES = "\u2010\u2011\u2012\u2013\u2212"
_EM_DASH = "\u2014"
_OPENING, _CLOSING = "\u201c\u201d\u201e\u2018", "\u201d\u201c\u2019"
_LABEL = re.compile(r"(Scheme|Filter|Evaluator):\s*")
_JAVA = re.compile(r"(.*[/\\])?javaw?(\.exe)?")
_JAVA_FLAGS_WITH_VALUE = ("-cp", "-classpath", "--class-path", "--add-opens")
_RUN_FLAGS = ("-no-scan", "-no-load", "-match-anywhere", "-do-not-prompt-if-multiple-matches")

# What replaced a flag of Weka 3.6 or earlier: by scheme and flag, or for any scheme by flag.
_REPLACEMENTS = {
    "-D": "-output-debug-info",
    "-no-checks": "-do-not-check-capabilities",
    "SMO -E": 'the kernel\'s own -E, as in -K "PolyKernel -E 2"',
    "SMO -G": 'the kernel\'s own -G, as in -K "RBFKernel -G 0.01"',
    "SMO -A": 'the kernel\'s own -C, as in -K "PolyKernel -C 250007"',
    "SMO -O": 'the kernel\'s own -L, as in -K "PolyKernel -E 2 -L"',
    "IBk -N": 'the distance\'s own -D, as in -A "LinearNNSearch -A \\"EuclideanDistance -D\\""',
    "IBk -S": "-E",
    "SimpleKMeans -P": "-init 1",
    "StringToWordVector -S": "-stopwords-handler",
    "StringToWordVector -stopwords": '-stopwords-handler "WordsFromFile -stopwords FILE"',
    "StringToWordVector -D": '-tokenizer "WordTokenizer -delimiters TEXT"',
    "StringToWordVector -A": "-tokenizer AlphabeticTokenizer",
}


def tidied(args: list[str]) -> list[str]:
    """The words of a pasted line, starting at the name of a scheme or a command."""
    words = _regrouped([part for word in args for part in _unglued(word)])
    if words and len(split_options(words[0])) > 1 and not _JAVA.fullmatch(words[0]):
        words = _regrouped(split_options(words[0])) + words[1:]
    return _without_launcher([_with_hyphens(word) for word in words])


def replacement_hint(error: UnknownFlagError) -> str | None:
    """A message for a flag that an older Weka had."""
    new = _REPLACEMENTS.get(f"{error.reader} {error.flag}") or _REPLACEMENTS.get(error.flag)
    return new and f"{error.reader} has no option {error.flag}. In an old Weka's line, use {new}."


def _unglued(word: str) -> list[str]:
    """A shell does not split at a no-break space, which web pages put between flags."""
    return word.split("\u00a0") if re.search(f"(^|\u00a0)[-{_DASHES}]", word) else [word]


def _regrouped(words: list[str]) -> list[str]:
    """Join the words between curly quotes, which a shell does not take for quotes."""
    groups: list[list[str]] = [[]]
    for word in words:
        while len(word) > 1 and word[0] in _OPENING:
            groups.append([])
            word = word[1:]
        closed = min(len(word) - len(word.rstrip(_CLOSING)), len(groups) - 1)
        groups[-1].append(word[: len(word) - closed])
        for _ in range(closed):
            inner = [_with_hyphens(each) for each in groups.pop()]
            groups[-1].append(inner[0] if len(inner) == 1 else join_options(inner))
    return groups[0] if len(groups) == 1 else words


def _with_hyphens(word: str) -> str:
    """Mend dashes that open a flag or a number. One inside a file name or a label stays."""
    word = re.sub(rf"(?<!\S)({_EM_DASH}|[{_DASHES}]{{1,2}})(?=\s+[-{_DASHES}]|$)", "--", word)
    word = re.sub(rf"(?<!\S){_EM_DASH}(?=[a-z]{{2}})", "--", word)
    return re.sub(rf"(?<!\S)[{_DASHES}{_EM_DASH}](?=[A-Za-z0-9.])", "-", word)


def _without_launcher(words: list[str]) -> list[str]:
    """Drop a label such as `Scheme:`, then `java` and `weka.Run` with their flags."""
    if words and (label := _LABEL.match(words[0])):
        words = [words[0][label.end() :], *words[1:]][label.end() == len(words[0]) :]
    if words and _JAVA.fullmatch(words[0]):
        words = words[1:]
    while words and re.match(
        r"-(cp$|classpath$|-class-path|-add-opens|X|D\w|server$|ea$)", words[0]
    ):
        words = words[2 if words[0] in _JAVA_FLAGS_WITH_VALUE else 1 :]
    if words[:1] in (["weka.Run"], ["Run"]):
        words = [word for word in words[1:] if word not in _RUN_FLAGS]
    return words
