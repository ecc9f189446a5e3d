"""Damage the files that Weka saved, and check that each still loads or is refused in one line.

    python tests/java_mutations.py --count 2000 [FOLDER ...]

It prints the tally, the longest time and the peak memory. Mutation n depends only on n and the
files.
"""

import argparse
import gzip
import random
import re
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path

from builtin_examples import rows_for

import wekalike as wk
from wekalike.testing.trials import answers

FOLDER = Path(__file__).resolve().parent / "weka" / "java-models"
# The start of an array whose class is known, and the size that a list writes.
LENGTHS = re.compile(rb"(?<=uq\x00~..)....|(?<=w\x04)....", re.DOTALL)
HUGE = b"\x7f\xff\xff\xff", b"\xff\xff\xff\xff", b"\x02\x00\x00\x00", b"\x00\x01\x00\x00"


def stored_files(folders=(FOLDER,)):
    return sorted(path for each in folders for path in each.iterdir() if path.suffix != ".md")


def mutated(content, rng):
    """Cut, with flipped bytes or with a huge length. A gzipped file is mostly damaged inside."""
    if content.startswith(b"\x1f\x8b") and rng.random() < 0.9:
        content = gzip.decompress(content)
    content, kind = bytearray(content), rng.choice(["cut", "flip", "flip", "length"])
    if kind == "cut":
        return content[: rng.randrange(len(content))]
    if kind == "length" and (places := [match.start() for match in LENGTHS.finditer(content)]):
        place = rng.choice(places)
        content[place : place + 4] = rng.choice(HUGE)
        return content
    for _ in range(rng.choice([1, 1, 2, 8])):
        content[rng.randrange(len(content))] ^= rng.choice([1 << rng.randrange(8), 0xFF])
    return content


def outcome(number, files, folder):
    """Load one mutation, and use all that loads. Anything but a one-line refusal is raised."""
    rng = random.Random(number)
    source = rng.choice(files)
    path = folder / ("mutated.bsi" if ".bsi" in source.name else "mutated.model")
    path.write_bytes(mutated(source.read_bytes(), rng))
    with warnings.catch_warnings(action="ignore"):
        try:
            loaded = wk.read(path, None) if path.suffix == ".bsi" else wk.load(path, wk.Record)
            if isinstance(loaded, wk.Instances):
                wk.write(loaded, folder / "mutated.arff")
            else:
                answers(loaded, rows_for(loaded.header))
                assert isinstance(loaded.describe(), str)
        except wk.WekalikeError as error:
            assert len(str(error).splitlines()) == 1, error  # noqa: PT017
            return "refused"
    return "loaded"


def survey(first, count, folders):
    import resource

    files, tally, longest = stored_files(folders or [FOLDER]), Counter(), 0.0
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(first, first + count):
            start = time.process_time()
            try:
                tally[outcome(number, files, Path(scratch))] += 1
            except Exception as error:
                tally["failed"] += 1
                print(number, random.Random(number).choice(files).name, repr(error)[:200])
            longest = max(longest, time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{dict(tally)}; the longest took {longest:.2f} CPU s; the peak was {peak:.0f} MB")
    return tally["failed"] > 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=0, help="the number of the first mutation")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument(
        "folders", nargs="*", type=Path, help="of Weka's files; else the tests' own"
    )
    raise SystemExit(survey(**vars(parser.parse_args())))
