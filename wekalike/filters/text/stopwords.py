"""Stop-word handlers name the words that StringToWordVector leaves out."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from wekalike.core import Kind, Record, Scheme, nested, option
from wekalike.errors import FileError, warn
from wekalike.filters.text.tokenizers import BLANKS


class StopwordsHandler(Scheme, kind=Kind("stop-word handler", hosts=["StringToWordVector"])):
    """Picks out the words that are too common to count."""

    flag_order = ("-D",)

    debug: bool = option("-D", "Accepted as in Weka; no effect.", default=False)

    def stopwords(self, words: Collection[str]) -> set[str]:
        """The stop words among these. It is called once for a whole vocabulary."""
        raise NotImplementedError(f"{type(self).__name__} must define stopwords(words)")


def plain(word: str) -> str:
    """The form in which a word is looked up."""
    return word.strip(BLANKS).lower()


class NullStopwords(StopwordsHandler, name="weka.core.stopwords.Null"):
    """Keep every word."""

    def stopwords(self, words: Collection[str]) -> set[str]:
        return set()


def file_text(path: str, what: str) -> str:
    """The text of a list of words, which messages call `what`."""
    try:
        return Path(path).read_text("utf-8-sig")
    except OSError as error:
        raise FileError(f"Cannot read {what} {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise FileError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


class FileStopwords(StopwordsHandler):
    """A handler that reads a file with one entry on each line."""

    file: str = option(
        "-stopwords", "The file, in UTF-8.", default=".", gui="stopwords", file="read"
    )

    def lines(self) -> Iterator[tuple[int, str]]:
        if self.file == ".":
            warn(f"{self.short_name()} drops no words until -stopwords names a file.")
            return
        for number, line in enumerate(file_text(self.file, "the stop words").split("\n"), 1):
            if line.strip(BLANKS):
                yield number, line.strip(BLANKS)


class WordsFromFile(FileStopwords, name="weka.core.stopwords.WordsFromFile"):
    """Drop the words that a file lists, one on a line and in lower case; # starts a comment."""

    def stopwords(self, words: Collection[str]) -> set[str]:
        return StopList(words=self.listed()).among(words)

    def listed(self) -> tuple[str, ...]:
        listed = {line for _, line in self.lines() if not line.startswith("#")}
        if capitalised := sorted(word for word in listed if word != word.lower()):
            warn(
                f"{self.file} has words with capitals, such as '{capitalised[0]}'. "
                "As in Weka they match nothing: write them in lower case."
            )
        return tuple(sorted(listed))


class RegExpFromFile(FileStopwords, name="weka.core.stopwords.RegExpFromFile"):
    """Drop the words that, in lower case, match a regular expression on some line of a file."""

    def stopwords(self, words: Collection[str]) -> set[str]:
        return StopList(patterns=self.patterns()).among(words)

    def patterns(self) -> tuple[str, ...]:
        found = []
        for number, line in self.lines():
            try:
                re.compile(line, re.ASCII)
            except re.error as error:
                if line.startswith("#"):
                    continue
                raise FileError(
                    f"{self.file}, line {number}: not a regular expression ({error.msg})."
                ) from None
            found.append(line)
        return tuple(found)


class MultiStopwords(StopwordsHandler, name="weka.core.stopwords.MultiStopwords"):
    """Drop the words that any of several handlers drops."""

    handlers: tuple[StopwordsHandler, ...] = nested(
        "-stopwords", "A handler, with its options.", default=(), show=str, gui="stopwords"
    )

    def stopwords(self, words: Collection[str]) -> set[str]:
        return set().union(*(handler.stopwords(words) for handler in self.handlers))


class StopList(Record):
    """A handler with its files read, so that a model needs them no more."""

    words: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    others: tuple[StopwordsHandler, ...] = ()

    @classmethod
    def of(cls, handler: StopwordsHandler) -> "StopList":
        # A plugin's subclass may have rules of its own, so only the exact types are read.
        if type(handler) is WordsFromFile:
            return cls(words=handler.listed())
        if type(handler) is RegExpFromFile:
            return cls(patterns=handler.patterns())
        if type(handler) is not MultiStopwords:
            return cls(others=(handler,))
        parts = [cls.of(member) for member in handler.handlers]
        return cls(
            tuple(word for part in parts for word in part.words),
            tuple(pattern for part in parts for pattern in part.patterns),
            tuple(other for part in parts for other in part.others),
        )

    def among(self, words: Collection[str]) -> set[str]:
        """The stop words among these."""
        listed = set(self.words)
        found = {word for word in words if plain(word) in listed} if listed else set()
        for pattern in self.patterns:
            matches = re.compile(pattern, re.ASCII).fullmatch
            found.update(word for word in words if matches(plain(word)))
        return found.union(*(handler.stopwords(words) for handler in self.others))
