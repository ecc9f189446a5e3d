"""Java's string hash, and the escaping that ARFF files and option strings share."""

import re
from collections.abc import Sequence

_ESCAPES = {"\\": "\\\\", "'": "\\'", '"': '\\"', "\t": "\\t", "\n": "\\n", "\r": "\\r", "%": "\\%"}
_TO_ESCAPED = str.maketrans({**_ESCAPES, "\x1e": "\\u001E"})
_FROM_ESCAPED = {escaped: plain for plain, escaped in _ESCAPES.items()}
_NEEDS_QUOTES = re.compile(r"""[ ,{}\\'"\t\n\r%\x1e]""")
# In a replacement as Java writes it: an escaped character, or a group by number or name.
_REFERENCE = re.compile(r"\\(.)|\$(\d)|\$\{(\w+)\}")


def string_hash(text: str) -> int:
    """Java's `String.hashCode`."""
    result = 0
    for unit in memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]:
        result = (31 * result + unit) & 0xFFFFFFFF
    return result - (1 << 32) if result >> 31 else result


def hash_order(hashes: Sequence[int]) -> list[int]:
    """The order in which a Java hash table lists keys that arrived with these hash codes."""
    size = 16
    while len(hashes) > 0.75 * size:
        size *= 2
    buckets = [(code ^ (code & 0xFFFFFFFF) >> 16) % size for code in hashes]
    return sorted(range(len(hashes)), key=buckets.__getitem__)


def escape(text: str) -> str:
    """Put a backslash before quotes, backslashes and `%`, and spell out tabs and line ends."""
    return text.translate(_TO_ESCAPED)


def unescape(text: str) -> str:
    """Undo `escape`. Any other backslash stays."""
    return re.sub(r"""\\[\\'"tnr%]""", lambda match: _FROM_ESCAPED[match[0]], text)


def quote(text: str) -> str:
    """The text as one ARFF word, in single quotes if it needs them."""
    if text in ("", "?") or _NEEDS_QUOTES.search(text):
        return f"'{escape(text)}'"
    return text


def replaced(pattern: str, replacement: str, text: str, count: int = 0) -> str:
    """Java's `replaceAll`, in whose replacement `$1` is a group; or only the first `count`."""

    def expanded(match: re.Match[str]) -> str:
        return _REFERENCE.sub(lambda r: r[1] or match[r[3] or int(r[2])] or "", replacement)

    return re.compile(pattern, re.ASCII).sub(expanded, text, count)


def unknown_group(pattern: str, replacement: str) -> str | None:
    """A group that a replacement for `replaced` names and its pattern lacks."""
    compiled = re.compile(pattern)
    for _, number, name in _REFERENCE.findall(replacement):
        if int(number or 0) > compiled.groups or (name and name not in compiled.groupindex):
            return str(number or name)
    return None


def java_order(text: str) -> bytes:
    """A key that sorts strings as Java does, by UTF-16 units."""
    return text.encode("utf-16-be", "surrogatepass")
