# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The loops that cut ARFF and CSV text into cells.

Every text given here ends in a line break, which stops each inner loop. Plain numbers are read on
the spot. What any other word means is the caller's business, and is asked once for each word.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

NAN = float("nan")
POWERS = np.array([float(10**power) for power in range(23)])


class MalformedRowError(ValueError):
    """The row at the cursor has an open quote, a stray brace or the wrong number of cells."""


def number(text: str, start: int, end: int, point: str) -> float:
    """The plain decimal number in `text[start:end]`; NaN if there is anything else."""
    at = start + (text[start] == "-" or text[start] == "+")
    whole = digits = decimals = 0
    after_point = False
    while at < end:
        letter = text[at]
        if "0" <= letter <= "9":
            digits += 1
            decimals += after_point
            if digits <= 15:
                whole = whole * 10 + (ord(letter) - 48)
        elif letter == point and not after_point:
            after_point = True
        else:
            break
        at += 1
    if digits == 0 or (at < end and not is_exponent(text, at, end)):
        return NAN
    if at < end or digits > 15:
        return float(text[start:end] if point == "." else text[start:end].replace(",", "."))
    # Both operands are exact, so the quotient is correctly rounded.
    value = whole / POWERS[decimals]
    return -value if text[start] == "-" else value


def is_exponent(text: str, at: int, end: int) -> bool:
    if text[at] != "e" and text[at] != "E":
        return False
    at += 1 + (text[at + 1] == "-" or text[at + 1] == "+")
    first = at
    while at < end and "0" <= text[at] <= "9":
        at += 1
    return first < at == end


def word_start(text: str, at: int) -> int:
    """Pass ARFF's separators and any comment; stop at a word or at the line's end."""
    letter = text[at]
    while letter == "," or (letter <= " " and letter != "\n"):
        at += 1
        letter = text[at]
    if letter == "%":
        while text[at] != "\n":
            at += 1
    return at


def word_end(text: str, at: int) -> int:
    """Where the ARFF word that starts at `at` ends. A brace is a word; quotes are part of one."""
    letter = text[at]
    if letter == "{" or letter == "}":
        return at + 1
    if letter == "'" or letter == '"':
        end = escaped_end(text, at)
        if end < 0:
            raise MalformedRowError
        return end
    while letter > " " and letter not in ",%{}'\"":
        at += 1
        letter = text[at]
    return at


def escaped_end(text: str, at: int) -> int:
    """The end of quoted text with backslash escapes, or -1 if the line ends first."""
    mark = text[at]
    at += 1
    while text[at] != mark:
        at += text[at] == "\\"
        if text[at] == "\n":
            return -1
        at += 1
    return at + 1


def arff_words(line: str) -> list[str]:
    """The words of one ARFF line, as they are written."""
    text, words = line + "\n", []
    at = word_start(text, 0)
    while text[at] != "\n":
        end = word_end(text, at)
        words.append(text[at:end])
        at = word_start(text, end)
    return words


def arff_rows(
    text: str,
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
    while at < size:
        cursor[0] = at
        at = word_start(text, at)
        if text[at] == "\n":
            at += 1
            continue
        braced = text[at] == "{"
        at = word_start(text, at + braced)
        column = -1
        while (text[at] != "}") if braced else (column + 1 < width):
            if braced:
                end = value_end(text, at)
                index = number(text, at, end, ".")
                if not (column < index < width and index == math.floor(index)):
                    raise MalformedRowError
                column = int(index)
                at = word_start(text, end)
            else:
                column += 1
            end = value_end(text, at)
            value = number(text, at, end, ".") if numeric[column] else NAN
            if value != value and (text[at] != "?" or end > at + 1):
                word = text[at:end]
                found = known[column].get(word)
                value = convert(column, word) if found is None else found
            columns[stored], values[stored] = column, value
            stored += 1
            at = word_start(text, end)
        at = word_start(text, at + braced)
        weight = 1.0
        if text[at] == "{":
            at = word_start(text, at + 1)
            end = value_end(text, at)
            weight = number(text, at, end, ".")
            if not math.isfinite(weight):
                weight = convert(-1, text[at:end])
            at = word_start(text, end)
            if text[at] != "}":
                raise MalformedRowError
            at = word_start(text, at + 1)
        if text[at] != "\n":
            raise MalformedRowError
        ends[count], weights[count], sparse[count] = stored, weight, braced
        count += 1
    return count


def value_end(text: str, at: int) -> int:
    if text[at] in "\n{}":
        raise MalformedRowError
    return word_end(text, at)


def csv_row(text: str, at: int, separator: str, quotes: str, spans: NDArray[np.intp]) -> int:
    """Find the cells of the CSV row that starts at `at`, and return how many there are.

    Each row of `spans` receives a cell's start and end, without the blanks around it, and 1 if
    it is wholly in quotes. Cells that find no room are only counted. The last row of `spans`
    receives the start of the next CSV row.
    """
    count, room = 0, spans.shape[0] - 1
    while True:
        start = at = blanks_end(text, at, separator)
        end = -1
        if text[at] in quotes:
            end = escaped_end(text, at) if text[at] == "'" else doubled_end(text, at)
            at = blanks_end(text, end, separator) if end >= 0 else start
            if text[at] != separator and text[at] != "\n":
                if text[start] != "'":
                    raise MalformedRowError
                at, end = start, -1
        quoted = end >= 0
        if not quoted:
            while text[at] != separator and text[at] != "\n":
                at += 1
            end = at
            while end > start and text[end - 1] in " \t\xa0":
                end -= 1
        if count < room:
            spans[count, 0], spans[count, 1], spans[count, 2] = start, end, quoted
        count += 1
        at += 1
        if text[at - 1] == "\n":
            spans[room, 0] = at
            return count


def blanks_end(text: str, at: int, separator: str) -> int:
    while text[at] in " \t\xa0" and text[at] != separator:
        at += 1
    return at


def doubled_end(text: str, at: int) -> int:
    """The end of quoted text in which a quote is doubled, or -1 if the text ends first."""
    mark, last = text[at], len(text) - 1
    at += 1
    while at < last:
        if text[at] == mark:
            if text[at + 1] != mark:
                return at + 1
            at += 1
        at += 1
    return -1


def csv_numbers(
    text: str,
    cursor: NDArray[np.intp],
    separator: str,
    quotes: str,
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
        found = csv_row(text, cursor[0], separator, quotes, spans)
        if is_bare(text, cursor[0], spans[width, 0], separator):
            dropped += found > 1
        elif found < width or (
            found > width and not is_bare(text, spans[width - 1, 1], spans[width, 0], separator)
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
                    value = number(text, start, end, ".")
                    if value != value:
                        value = number(text, start, end, ",")
                    seen[column] |= notation(text, start, end) if value == value else 16
                values[count, column] = value
            starts[count] = cursor[0]
            count += 1
        cursor[0] = spans[width, 0]
    return count, dropped


def is_bare(text: str, at: int, end: int, separator: str) -> bool:
    """Whether there is nothing but separators, blanks and empty quotes."""
    while at < end:
        if text[at] == '"' and text[at + 1] == '"' and text[at + 2] != '"':
            at += 1
        elif text[at] != separator and text[at] not in " \t\xa0\n":
            return False
        at += 1
    return True


def notation(text: str, start: int, end: int) -> int:
    """1 for a number with a point, 4 with a comma; twice that if it might mark thousands."""
    start += text[start] == "-" or text[start] == "+"
    for at in range(start, end):
        if text[at] == "." or text[at] == ",":
            grouped = end - at == 4 and 1 <= at - start <= 3 and text[start] != "0"
            return (1 if text[at] == "." else 4) << grouped
    return 0


def csv_words(
    text: str,
    separator: str,
    quotes: str,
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
        csv_row(text, starts[row], separator, quotes, spans)
        for place in range(columns.shape[0]):
            column, codes = columns[place], numbered[place]
            word = text[spans[column, 0] : spans[column, 1]]
            values[row, column] = codes.setdefault(
                "\n" + word if spans[column, 2] else word, len(codes)
            )
    return numbered
