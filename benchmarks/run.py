"""Race wekalike against Weka and Python libraries, and print a Markdown table for each group.

    python benchmarks/run.py --weka "java -cp weka.jar" --data FOLDER [GROUP...]

The exit status is 1 if a command fails or two answers differ. A missed target is only marked.
"""

import argparse
import compileall
import importlib.util
import re
import shlex
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import harness
from groups import GROUPS, Group, MissingDataError, Setting


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"default: all of {', '.join(GROUPS)}")
    add("--weka", default="", metavar="COMMAND", help="what starts Weka; without it, no Weka")
    add("--data", type=Path, action="append", default=[], metavar="FOLDER", help="may be repeated")
    add("--repeats", type=int, default=3, help="most runs of each side (default: 3)")
    add("--only", default="", metavar="TEXT", help="only the jobs whose name holds this text")
    add("--output", type=Path, metavar="PAGE", help="replace these groups' tables in a page")
    given = parser.parse_intermixed_args()
    if unknown := set(given.groups) - set(GROUPS):
        parser.error(f"no group is named {min(unknown)}; choose from {', '.join(GROUPS)}")
    if given.repeats < 1:
        parser.error("--repeats must be at least 1")
    if given.output and (given.only or not given.weka):
        parser.error("--output writes whole tables: give --weka, and leave out --only")
    return given


def table(
    group: Group, races: Iterable[harness.Race], repeats: int, scratch: Path, failed: list[str]
) -> Iterator[str]:
    """The lines of a table, each as soon as it is known. Races with no result join `failed`."""
    yield harness.HEAD
    results = []
    for race in races:
        try:
            results.append(harness.run(race, repeats, scratch))
            yield harness.row(results[-1])
        except harness.RaceError as error:
            failed.append(race.name)
            yield harness.failed_row(race, error)
    if summary := "\n".join(group.summary(results)):
        yield "\n" + summary


def replace_table(page: Path, name: str, text: str) -> None:
    start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
    new, count = re.subn(
        f"(?s){start}.*?{end}", lambda _: f"{start}\n\n{text}\n\n{end}", page.read_text("utf-8")
    )
    if count != 1:
        raise SystemExit(f"{page} must hold the lines {start} and {end} once.")
    page.write_text(new, "utf-8")


def main() -> int:
    given, failed = arguments(), []
    # pip compiles what it installs, but not a checkout; start-up would then include compiling.
    compileall.compile_dir(Path(importlib.util.find_spec("wekalike").origin).parent, quiet=2)
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(shlex.split(given.weka), given.data, Path(scratch))
        for name in given.groups or GROUPS:
            start, group, lines = time.perf_counter(), GROUPS[name], []
            races = (race for race in group.races(setting) if given.only in race.name)
            print(f"\n## {name}\n")
            try:
                for line in table(group, races, given.repeats, setting.scratch, failed):
                    print(line, flush=True)
                    lines.append(line)
            except MissingDataError as error:
                print(f"The rest of {name} is left out: {error}.", file=sys.stderr)
                continue
            if given.output:
                replace_table(given.output, name, "\n".join(lines))
            print(f"\n{name} took {time.perf_counter() - start:.0f} s.", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
