"""Columns and labels as a command line names them: `first`, `last`, `3`, `2-5`, or by name."""

from collections.abc import Iterable, Sequence

from wekalike.errors import OptionError, did_you_mean


def _position(word: str, count: int) -> int | None:
    if word.isascii() and word.isdigit() and len(word) < 12:
        return int(word) - 1
    return {"first": 0, "last": count - 1}.get(word.lower())


def find_index(word: str, names: Sequence[str], what: str = "attribute") -> int:
    """The index of one item, given by number (from 1), as `first` or `last`, or by name."""
    position = _position(word.strip(), len(names))
    if position is not None and 0 <= position < len(names):
        return position
    for name in (word, word.strip()):
        if name in names:
            return names.index(name)
    if position is not None:
        raise OptionError(f"There is no {what} {word}: numbers run from 1 to {len(names)}.")
    raise OptionError(f"There is no {what} named '{word}'.{did_you_mean(word, names)}")


def _span(item: str, names: Sequence[str], what: str) -> tuple[int, int]:
    start, dash, end = item.partition("-")
    numbered = all(_position(word.strip(), len(names)) is not None for word in (start, end))
    if dash and (numbered or (item not in names and (start in names or end in names))):
        return find_index(start, names, what), find_index(end, names, what)
    index = find_index(item, names, what)
    return index, index


def select_range(
    text: str,
    names: Sequence[str],
    *,
    invert: bool = False,
    descending: bool = False,
    what: str = "attribute",
) -> list[int]:
    """The indices that a range such as `1,3-last,age` lists, in the order written.

    `5-2` means `2-5`, unless `descending` lets it count down. An inverted range ascends.
    """
    chosen: list[int] = []
    for item in filter(None, (part.strip() for part in text.split(","))):
        start, end = _span(item, names, what)
        if descending and start > end:
            chosen += range(start, end - 1, -1)
        else:
            chosen += range(min(start, end), max(start, end) + 1)
    return sorted(set(range(len(names))) - set(chosen)) if invert else chosen


def range_text(indices: Iterable[int]) -> str:
    """The range that lists these indices in their order, such as `1-3,5`."""
    runs: list[list[int]] = []
    for number in (j + 1 for j in indices):
        if runs and number == runs[-1][-1] + 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ",".join("-".join(map(str, run)) for run in runs)
