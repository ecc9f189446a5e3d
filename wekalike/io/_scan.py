# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The loops that cut ARFF and CSV text into cells.

Every text given here ends in a line break, which stops each inner loop. Plain numbers are read on
the spot. What any other word means is the caller's business, and is asked once for each word.
The loops scan `data`, which is `one_byte_each(text)`: bytes are several times faster to index.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

NAN = float("nan")
_SLOTS = 2048
POWERS = np.array([float(10**power) for power in range(23)])


class MalformedRowError(ValueError):
    """The row at the cursor has an open quote, a stray brace or the wrong number of cells."""


def one_byte_each(text: str) -> bytes:
    """The text with `?` for each character past Latin-1, so that positions stay the same."""
    return text.encode("latin-1", "replace")


def number(data: bytes, start: int, end: int, point: int) -> float:
    """The plain decimal number in `data[start:end]`; NaN if there is anything else."""
    at = start + (data[start] == ord("-") or data[start] == ord("+"))
    whole = digits = decimals = 0
    after_point = False
    while at < end:
        letter = data[at]
        if ord("0") <= letter <= ord("9"):
            digits += 1
            decimals += after_point
            if digits <= 15:
                whole = whole * 10 + (letter - ord("0"))
        elif letter == point and not after_point:
            after_point = True
        else:
            break
        at += 1
    if digits == 0 or (at < end and not is_exponent(data, at, end)):
        return NAN
    if at < end or digits > 15:
        return float(data[start:end] if point == ord(".") else data[start:end].replace(b",", b"."))
    # Both operands are exact, so the quotient is correctly rounded.
    value: float = whole / POWERS[decimals]
    return -value if data[start] == ord("-") else value


def is_exponent(data: bytes, at: int, end: int) -> bool:
    if data[at] != ord("e") and data[at] != ord("E"):
        return False
    at += 1 + (data[at + 1] == ord("-") or data[at + 1] == ord("+"))
    first = at
    while at < end and ord("0") <= data[at] <= ord("9"):
        at += 1
    return first < at == end


def word_start(data: bytes, at: int) -> int:
    """Pass ARFF's separators and any comment; stop at a word or at the line's end."""
    letter = data[at]
    while letter == ord(",") or (letter <= ord(" ") and letter != ord("\n")):
        at += 1
        letter = data[at]
    if letter == ord("%"):
        while data[at] != ord("\n"):
            at += 1
    return at


def word_end(data: bytes, at: int) -> int:
    """Where the ARFF word that starts at `at` ends. A brace is a word; quotes are part of one."""
    letter = data[at]
    if letter == ord("{") or letter == ord("}"):
        return at + 1
    if letter == ord("'") or letter == ord('"'):
        end = escaped_end(data, at)
        if end < 0:
            raise MalformedRowError
        return end
    while letter > ord(" ") and letter not in b",%{}'\"":
        at += 1
        letter = data[at]
    return at


def escaped_end(data: bytes, at: int) -> int:
    """The end of quoted text with backslash escapes, or -1 if the line ends first."""
    mark = data[at]
    at += 1
    while data[at] != mark:
        at += data[at] == ord("\\")
        if data[at] == ord("\n"):
            return -1
        at += 1
    return at + 1


def arff_words(line: str) -> list[str]:
    """The words of one ARFF line, as they are written."""
    held, words = one_byte_each(line + "\n"), []
    data = held
    at = word_start(data, 0)
    while data[at] != ord("\n"):
        end = word_end(data, at)
        words.append(line[at:end])
        at = word_start(data, end)
    return words


def arff_rows(
    text: str,
    data: bytes,
    cursor: NDArray[np.intp],
    numeric: NDArray[np.uint8],
    known: list[dict[str, float]],
    convert: Callable[[int, str], float],
    cells: tuple[NDArray[np.intp], NDArray[np.float64]],
    rows: tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.uint8]],
) -> int:
    """Read data lines, and return how many rows they hold.

    `cells` receives the column and value of each written cell, and needs room for one a
    character. `rows` receives each row's end in them, its weight, and whether it is sparse, and
    needs room for one a line. A word that is not in `known[column]` goes to `convert`; a weight
    goes there as column -1. `cursor[0]` is the start of the line being read.
    """
    columns, values = cells
    ends, weights, sparse = rows
    width, size = len(known), len(text)
    at = count = stored = 0
    # Making a word into a string is slow, so a cell and the start of its word are remembered.
    latest = np.full((_SLOTS, 2), -1, dtype=np.intp)
    while at < size:
        cursor[0] = at
        at = word_start(data, at)
        if data[at] == ord("\n"):
            at += 1
            continue
        braced = data[at] == ord("{")
        at = word_start(data, at + braced)
        column = -1
        while (data[at] != ord("}")) if braced else (column + 1 < width):
            if braced:
                end = value_end(data, at)
                index = number(data, at, end, ord("."))
                if not (column < index < width and index == math.floor(index)):
                    raise MalformedRowError
                column = int(index)
                at = word_start(data, end)
            else:
                column += 1
            end = value_end(data, at)
            value = number(data, at, end, ord(".")) if numeric[column] else NAN
            if value != value and (end > at + 1 or text[at] != "?"):
                slot = (column * 97 + data[at] * 31 + data[end - 1] * 7 + end - at) & (_SLOTS - 1)
                cell = latest[slot, 0]
                if (
                    cell >= 0
                    and columns[cell] == column
                    and repeats(data, at, end, latest[slot, 1])
                ):
                    value = values[cell]
                else:
                    word = text[at:end]
                    found = known[column].get(word)
                    value = convert(column, word) if found is None else found
                    if found is not None:
                        latest[slot, 0], latest[slot, 1] = stored, at
            columns[stored], values[stored] = column, value
            stored += 1
            at = word_start(data, end)
        at = word_start(data, at + braced)
        weight = 1.0
        if data[at] == ord("{"):
            at = word_start(data, at + 1)
            end = value_end(data, at)
            weight = number(data, at, end, ord("."))
            if not math.isfinite(weight):
                weight = convert(-1, text[at:end])
            at = word_start(data, end)
            if data[at] != ord("}"):
                raise MalformedRowError
            at = word_start(data, at + 1)
        if data[at] != ord("\n"):
            raise MalformedRowError
        ends[count], weights[count], sparse[count] = stored, weight, braced
        count += 1
    return count


def repeats(data: bytes, at: int, end: int, earlier: int) -> bool:
    """Whether the word from `at` to `end` is the one that starts at `earlier`."""
    for step in range(end - at):
        # A question mark may stand for any character past Latin-1.
        if data[at + step] != data[earlier + step] or data[at + step] == ord("?"):
            return False
    return word_end(data, earlier) == earlier + end - at


def value_end(data: bytes, at: int) -> int:
    if data[at] in b"\n{}":
        raise MalformedRowError
    return word_end(data, at)


def csv_row(
    data: bytes, size: int, at: int, separator: int, quotes: bytes, spans: NDArray[np.intp]
) -> int:
    """Find the cells of the CSV row that starts at `at`, and return how many there are.

    Each row of `spans` receives a cell's start and end, without the blanks around it, and 1 if
    it is wholly in quotes. Cells that find no room are only counted. The last row of `spans`
    receives the start of the next CSV row.
    """
    count, room = 0, spans.shape[0] - 1
    while True:
        start = at = blanks_end(data, at, separator)
        end = -1
        if data[at] in quotes:
            end = escaped_end(data, at) if data[at] == ord("'") else doubled_end(data, size, at)
            at = blanks_end(data, end, separator) if end >= 0 else start
            if data[at] != separator and data[at] != ord("\n"):
                if data[start] != ord("'"):
                    raise MalformedRowError
                at, end = start, -1
        quoted = end >= 0
        if not quoted:
            while data[at] != separator and data[at] != ord("\n"):
                at += 1
            end = at
            while end > start and is_blank(data[end - 1]):
                end -= 1
        if count < room:
            spans[count, 0], spans[count, 1], spans[count, 2] = start, end, quoted
        count += 1
        at += 1
        if data[at - 1] == ord("\n"):
            spans[room, 0] = at
            return count


def is_blank(letter: int) -> bool:
    return letter == ord(" ") or letter == ord("\t") or letter == ord("\xa0")


def blanks_end(data: bytes, at: int, separator: int) -> int:
    while is_blank(data[at]) and data[at] != separator:
        at += 1
    return at


def doubled_end(data: bytes, size: int, at: int) -> int:
    """The end of quoted text in which a quote is doubled, or -1 if the text ends first."""
    mark, last = data[at], size - 1
    at += 1
    while at < last:
        if data[at] == mark:
            if data[at + 1] != mark:
                return at + 1
            at += 1
        at += 1
    return -1


def csv_numbers(
    text: str,
    data: bytes,
    cursor: NDArray[np.intp],
    separator: int,
    quotes: bytes,
    missing: str,
    values: NDArray[np.float64],
    starts: NDArray[np.intp],
    seen: NDArray[np.uint8],
) -> tuple[int, int]:
    """Read the rows from `cursor[0]` on as numbers; count them, and the rows of bare separators.

    `starts` receives where each row starts. `seen` receives for each column the union of its
    cells' `notation`, with 16 for text. `cursor[0]` is the start of the row being read.
    """
    width, size = seen.shape[0], len(text)
    spans = np.empty((width + 1, 3), dtype=np.intp)
    count = dropped = 0
    while cursor[0] < size:
        found = csv_row(data, size, cursor[0], separator, quotes, spans)
        if is_bare(data, cursor[0], spans[width, 0], separator):
            dropped += found > 1
        elif found < width or (
            found > width and not is_bare(data, spans[width - 1, 1], spans[width, 0], separator)
        ):
            raise MalformedRowError
        else:
            for column in range(width):
                start, end = (
                    spans[column, 0] + spans[column, 2],
                    spans[column, 1] - spans[column, 2],
                )
                value = NAN
                if start < end and (end - start != len(missing) or text[start:end] != missing):
                    value = number(data, start, end, ord("."))
                    if value != value:
                        value = number(data, start, end, ord(","))
                    seen[column] |= notation(data, start, end) if value == value else 16
                values[count, column] = value
            starts[count] = cursor[0]
            count += 1
        cursor[0] = spans[width, 0]
    return count, dropped


def is_bare(data: bytes, at: int, end: int, separator: int) -> bool:
    """Whether there is nothing but separators, blanks and empty quotes."""
    while at < end:
        if data[at] == ord('"') and data[at + 1] == ord('"') and data[at + 2] != ord('"'):
            at += 1
        elif data[at] != separator and data[at] != ord("\n") and not is_blank(data[at]):
            return False
        at += 1
    return True


def notation(data: bytes, start: int, end: int) -> int:
    """1 for a number with a point, 4 with a comma; twice that if it might mark thousands."""
    start += data[start] == ord("-") or data[start] == ord("+")
    for at in range(start, end):
        if data[at] == ord(".") or data[at] == ord(","):
            grouped = end - at == 4 and 1 <= at - start <= 3 and data[start] != ord("0")
            return (1 if data[at] == ord(".") else 4) << grouped
    return 0


def csv_words(
    text: str,
    data: bytes,
    separator: int,
    quotes: bytes,
    starts: NDArray[np.intp],
    columns: NDArray[np.intp],
    values: NDArray[np.float64],
) -> list[dict[str, int]]:
    """Number the distinct cells of some columns, and put those numbers in `values`.

    The rows at `starts` must have passed `csv_numbers`. A quoted cell's key keeps its quotes,
    after a line break, with which no other cell can start.
    """
    spans = np.empty((values.shape[1] + 1, 3), dtype=np.intp)
    numbered: list[dict[str, int]] = [{} for _ in range(columns.shape[0])]
    for row in range(starts.shape[0]):
        csv_row(data, len(text), starts[row], separator, quotes, spans)
        for place in range(columns.shape[0]):
            column, codes = columns[place], numbered[place]
            word = text[spans[column, 0] : spans[column, 1]]
            values[row, column] = codes.setdefault(
                "\n" + word if spans[column, 2] else word, len(codes)
            )
    return numbered
