"""Results as Markdown. A table gives each line as soon as its races have run."""

import statistics
from collections.abc import Iterable, Iterator

from harness import Result

# The field of a Cost, with the head of its column.
CLOCKS = {"seconds": "Seconds", "cpu_seconds": "CPU s"}


def line(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def head(first: str, *others: str) -> str:
    return f"{line([first, *others])}\n|---|{'--:|' * len(others)}"


def times(result: Result, clock: str) -> list[str]:
    """Our time, the peer's and the ratio."""
    if result.failure:
        return [f"**{result.failure}**", "", ""]
    ours = getattr(result.ours, clock)
    digits = 3 if ours < 0.1 else 2
    if not result.peer:
        return [f"{ours:.{digits}f}", "", ""]
    peer = getattr(result.peer, clock)
    return [f"{ours:.{digits}f}", f"{peer:.{digits}f}", f"{result.ratio(clock):.1f}"]


def peaks(result: Result) -> list[str]:
    return [f"{cost.megabytes:,.0f}" if cost else "" for cost in (result.ours, result.peer)]


def by_job(results: Iterable[Result], clocks: list[str]) -> Iterator[str]:
    columns = [name for clock in clocks for name in (CLOCKS[clock], "Peer's", "Ratio")]
    yield head("Job", *columns, "Peak MB", "Peer's")
    for result in results:
        cells = [cell for clock in clocks for cell in times(result, clock)]
        yield line([result.race.name, *cells, *peaks(result)])


def geometric_mean(results: list[Result]) -> Iterator[str]:
    if ratios := [result.ratio() for result in results if result.peer]:
        yield (
            f"In CPU time, the geometric mean of these {len(ratios)} ratios is "
            f"**{statistics.geometric_mean(ratios):.1f}**, and the lowest is {min(ratios):.1f}."
        )
