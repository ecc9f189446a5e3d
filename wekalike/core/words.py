"""Weka's option strings: splitting, joining, and reading flags by taking them out."""

import re
from collections.abc import Iterable

from wekalike.errors import OptionError, did_you_mean
from wekalike.javacompat.text import escape, unescape

_WORD = re.compile(r'"((?:[^"\\]|\\.)*+)"|(\S+)', re.DOTALL)


class UnknownFlagError(OptionError):
    """`reader`, a scheme or a command, has no option `flag`."""

    def __init__(self, message: str, reader: str = "", flag: str = "") -> None:
        super().__init__(message)
        self.reader, self.flag = reader, flag


def split_options(text: str) -> list[str]:
    """Split at white space. A word in double quotes stays whole and is unescaped once."""
    words = []
    for match in _WORD.finditer(text):
        if match[1] is not None:
            words.append(unescape(match[1]))
        elif match[2].startswith('"'):
            raise OptionError(f"A double quote is never closed in: {text[match.start() :][:80]}")
        else:
            words.append(match[2])
    return words


def join_options(words: Iterable[str]) -> str:
    """The inverse of `split_options`."""
    return " ".join(
        f'"{escape(word)}"' if not word or re.search(r"""[\s"']""", word) else word
        for word in words
    )


class Words:
    """A command line from which each reader removes the flags that it knows.

    Only `head`, the words before the first `--`, is searched. `tail` holds the words after it,
    which belong to a nested scheme, and is None if there is no `--`.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self.head: list[str] = []
        self.tail: list[str] | None = None
        self._asked: list[str] = []
        self._extend(list(words))

    def _extend(self, words: list[str]) -> None:
        cut = words.index("--") if "--" in words else len(words)
        self.head += words[:cut]
        self.tail = words[cut + 1 :] if cut < len(words) else None

    def switch(self, flag: str) -> bool:
        """Take a flag that has no value, and say whether it was there."""
        self._asked.append(flag)
        if flag not in self.head:
            return False
        self.head.remove(flag)
        return True

    def value(self, flag: str) -> str | None:
        """Take a flag and the word after it. A long flag may also be written `--flag=value`."""
        self._asked.append(flag)
        for place, word in enumerate(self.head):
            if flag.startswith("--") and word.startswith(flag + "="):
                return self.head.pop(place)[len(flag) + 1 :]
            if word == flag:
                if place + 1 == len(self.head):
                    raise OptionError(f"{flag} needs a value after it.")
                del self.head[place]
                return self.head.pop(place)
        return None

    def values(self, flag: str) -> list[str]:
        """Take every occurrence of a flag that may be repeated."""
        return list(iter(lambda: self.value(flag), None))

    def take_tail(self, until: str | None = None) -> list[str]:
        """Take the words after `--`. Those from `until` onward become ours to read again."""
        tail = self.tail or []
        cut = tail.index(until) if until is not None and until in tail else len(tail)
        self._extend(tail[cut:])
        return tail[:cut]

    def rest(self) -> list[str]:
        """The words that nobody has taken yet."""
        return self.head + ([] if self.tail is None else ["--", *self.tail])

    def finish(self, reader: str, advice: str = "") -> None:
        """Refuse any word that is left; `reader` names the scheme or command for the message."""
        if not self.head and not self.tail:
            return
        word, advice = self.rest()[0], advice or f"See: wekalike {reader} -h"
        if word == "--":
            raise UnknownFlagError(
                f"{reader} has no nested scheme to take the words after '--': "
                f"{join_options(self.tail or [])}. {advice}",
                reader,
                self.rest()[1],
            )
        if word in self._asked:
            raise OptionError(f"{reader} was given {word} twice.")
        if word.startswith("-"):
            hint = did_you_mean(word, self._asked) if word != "-" else " Remove the space after it."
            raise UnknownFlagError(f"{reader} has no option {word}.{hint} {advice}", reader, word)
        raise OptionError(f"{reader} does not expect the word '{word}' here. {advice}")
