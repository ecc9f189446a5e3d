"""Race wekalike against Weka and Python libraries, and print a Markdown table for each group.

    python benchmarks/run.py --weka "java -cp weka.jar" --data FOLDER [GROUP...]

The exit status is 1 if a command fails or two answers differ.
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
from itertools import tee
from pathlib import Path

import harness
from groups import GROUPS, Group, MissingDataError, Setting
from tables import CLOCKS


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"default: all of {', '.join(GROUPS)}")
    add("--weka", default="", metavar="COMMAND", help="what starts Weka; without it, no Weka")
    add("--old-weka", default="", metavar="COMMAND", help="what starts Weka 3.6, for add-ons")
    add("--data", type=Path, action="append", default=[], metavar="FOLDER", help="may be repeated")
    add("--repeats", type=int, default=3, help="most runs of each side (default: 3)")
    add("--busy", action="store_true", help="the machine is not idle: leave out wall times")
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
    group: Group, results: Iterable[harness.Result], clocks: list[str], failed: list[str]
) -> Iterator[str]:
    """The lines of a table, each as soon as it is known. Races with no result join `failed`."""
    results, kept = tee(results)
    yield from group.table(results, clocks)
    done = list(kept)
    failed += [result.race.name for result in done if result.failure]
    if summary := "\n".join(group.summary(done)):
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
    # pip compiles what it installs, but uv and a checkout do not; start-up would include that.
    for package in ("wekalike", "numpy", "pluggy"):
        folder = Path(importlib.util.find_spec(package).origin).parent
        compileall.compile_dir(folder, quiet=2, rx=re.compile(r"\btests\b"))
    with tempfile.TemporaryDirectory() as scratch:
        wekas = map(shlex.split, (given.weka, given.old_weka))
        setting = Setting(*wekas, given.data, Path(scratch), given.only)
        clocks = ["cpu_seconds"] if given.busy else list(CLOCKS)
        for name in given.groups or GROUPS:
            start, group, lines = time.perf_counter(), GROUPS[name], []
            races = (race for race in group.races(setting) if given.only in race.name)
            results = (harness.run(race, given.repeats, setting.scratch) for race in races)
            print(f"\n## {name}\n")
            try:
                for line in table(group, results, clocks, failed):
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
