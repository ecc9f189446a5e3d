"""Command lines as people paste them from lab sheets, PDFs and the Explorer."""

import re

from wekalike.core.words import UnknownFlagError, join_options, split_options
from wekalike.errors import OptionError

# Hyphen, non-breaking hyphen, figure dash, en dash and minus; a word processor makes -- an em dash.
_DASHES = "\u2010\u2011\u2012\u2013\u2212"
_EM_DASH = "\u2014"
# Blogs turn a closing quote that follows a digit into a double prime.
_OPENING, _CLOSING = "\u201c\u201d\u201e\u2018", "\u201d\u201c\u2019\u2033"
# A PDF's ligatures, as in "classifiers"; a soft hyphen, a zero-width space and a byte order mark.
_TYPOGRAPHY = str.maketrans(
    dict(zip("\ufb00\ufb01\ufb02\ufb03\ufb04", ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
)
_RANGE = rf"(first|last|\d+)([-,{_DASHES}](first|last|\d+))+"
_LABEL = re.compile(r"(Scheme|Filter|Evaluator)(:\s*|$)")
_JAVA_FLAG = re.compile(
    r"-(cp$|classpath$|jar$|-class-path|-add-opens|X|D\w|m[sx]\d|(server|client|ea|d64)$)"
)
# Weka's classes that only run the scheme that is named after them.
_LAUNCHER = re.compile(
    r"(weka\.)?Run|weka\.classifiers\.(evaluation\.)?Evaluation"
    r"|weka\.clusterers\.ClusterEvaluation|weka\.attributeSelection\.AttributeSelection"
)
_JAVA = re.compile(r"(.*[/\\])?javaw?(\.exe)?")
_JAVA_FLAGS_WITH_VALUE = ("-cp", "-classpath", "--class-path", "--add-opens", "-jar")
_RUN_FLAGS = ("-no-scan", "-no-load", "-match-anywhere", "-do-not-prompt-if-multiple-matches")

# What replaced a flag of an older Weka: by scheme and flag, or for any scheme by flag.
_NO_SOURCE = (
    "Weka's -z prints a model as Java source. wekalike leaves it out, as that source serves only "
    "Java programs. A classifier can be saved with -d, and applied with -l or wekalike.load()."
)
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
    "StringToWordVector -stopwords": '-stopwords-handler "WordsFromFile -stopwords FILE"',
    "StringToWordVector -D": '-tokenizer "WordTokenizer -delimiters TEXT"',
    "StringToWordVector -A": "-tokenizer AlphabeticTokenizer",
}


def tidied(args: list[str]) -> list[str]:
    """The words of a pasted line, starting at the name of a scheme or a command."""
    plain = _without_line_ends([word.translate(_TYPOGRAPHY) for word in args])
    words = _regrouped([part for word in plain for part in _unglued(word)])
    if words and len(split_options(words[0])) > 1 and not _JAVA.fullmatch(words[0]):
        words = _regrouped(split_options(words[0])) + words[1:]
    return _with_search(_without_launcher(_mended(words)))


def replacement_hint(error: UnknownFlagError) -> str | None:
    """A message for a flag that an older Weka had, or that only serves Java programs."""
    if error.flag == "-z":
        return _NO_SOURCE
    new = _REPLACEMENTS.get(f"{error.reader} {error.flag}") or _REPLACEMENTS.get(error.flag)
    return new and f"{error.reader} has no option {error.flag}. In an old Weka's line, use {new}."


def _without_line_ends(words: list[str]) -> list[str]:
    """Drop what is left of line breaks: a Windows return, and the marks that continue a line."""
    if words and words[-1].endswith("\r"):
        words = words[:-1] + [words[-1][:-1]] * (words[-1] != "\r")
    # After a flag, such a mark may be its value. The shell makes "\ -t" one word, " -t".
    return [
        word[1:] if re.fullmatch(r" (--|--?[A-Za-z][\w-]*|weka\.\S+)", word) else word
        for before, word in zip(["", *words], words, strict=False)
        if word not in ("\\", "^") or before.startswith("-")
    ]


def _mended(words: list[str]) -> list[str]:
    """Hyphens for dashes, also within a range of attributes, but not in a label such as 18-25."""
    words = [_with_hyphens(word) for word in words]
    return [
        re.sub(f"[{_DASHES}]", "-", word)
        if flag in ("-R", "-p") and re.fullmatch(_RANGE, word)
        else word
        for flag, word in zip(["", *words], words, strict=False)
    ]


def _with_search(words: list[str]) -> list[str]:
    """The Explorer prints an evaluator's search on a line of its own, after `Search:`."""
    if "Search:" not in words:
        return words
    start = words.index("Search:")
    ends = (n for n in range(start, len(words)) if re.fullmatch(r"-[icxn]|--.+", words[n]))
    end = next(ends, len(words))
    return [*words[:start], "-s", join_options(words[start + 1 : end]), *words[end:]]


def _unglued(word: str) -> list[str]:
    """A shell does not split at a no-break space, which web pages put between flags."""
    parts = word.split("\u00a0")
    return parts if any(part.startswith(("-", *_DASHES)) for part in parts) else [word]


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
            inner = _mended(groups.pop())
            groups[-1].append(inner[0] if len(inner) == 1 else join_options(inner))
    return groups[0] if len(groups) == 1 else words


def _with_hyphens(word: str) -> str:
    """Mend dashes that open a flag or a number. One inside a file name or a label stays."""
    if word.isascii():
        return word
    word = re.sub(rf"(?<!\S)({_EM_DASH}|[{_DASHES}]{{1,2}})(?=\s+[-{_DASHES}]|$)", "--", word)
    word = re.sub(rf"(?<!\S){_EM_DASH}(?=[a-z]{{2}})", "--", word)
    return re.sub(rf"(?<!\S)[{_DASHES}{_EM_DASH}](?=[A-Za-z0-9.])", "-", word)


def _without_launcher(words: list[str]) -> list[str]:
    """Drop a prompt, a label such as `Scheme:`, then `java` and `weka.Run` with their flags."""
    if words[:1] in (["$"], ["%"], [">"]):
        words = words[1:]
    if words and (label := _LABEL.match(words[0])):
        words = [words[0][label.end() :], *words[1:]][label.end() == len(words[0]) :]
        words = words[words[:1] == [":"] :]
    if words and _JAVA.fullmatch(words[0]):
        words = words[1:]
    starts_gui = "-jar" in words
    while words and _JAVA_FLAG.match(words[0]):
        words = words[2 if words[0] in _JAVA_FLAGS_WITH_VALUE else 1 :]
    if words and _LAUNCHER.fullmatch(words[0]):
        words = [word for word in words[1:] if word not in _RUN_FLAGS]
    if words[0].startswith("weka.gui.") if words else starts_gui:
        raise OptionError(
            "Weka's Explorer and Experimenter open in the browser. Run: wekalike explorer"
        )
    if words[:1] == ["weka.core.WekaPackageManager"]:
        raise OptionError(
            "Weka's packages are not needed: SMOTE and many others are built in, and plugins "
            "install with pip. See: wekalike list"
        )
    return words
