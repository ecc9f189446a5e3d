"""Time SMOTE and TomekLinks against imbalanced-learn's, each as a whole process.

    python benchmarks/samplers.py ijcnn.arff.gz

Both sides start Python, read the file, resample and write the result. The peer reads and writes
CSV with pandas, which is quicker for it than ARFF. The file must have numbers only and no gaps.
The exit status is 1 if a sampler is short of its speed-up, or past the memory limit.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

# For each sampler: the least speed-up, and the peer's. SMOTE doubles the rare class on both sides.
SAMPLERS = {
    "SMOTE": (2, "over_sampling.SMOTE(sampling_strategy={y.value_counts().idxmin(): 2 * rare})"),
    "TomekLinks": (8, "under_sampling.TomekLinks()"),
}
MOST_MEGABYTES = 300
PEER = """
import sys
import pandas as pd
from imblearn import over_sampling, under_sampling
frame = pd.read_csv(sys.argv[1])
x, y = frame.iloc[:, :-1], frame.iloc[:, -1]
rare = y.value_counts().min()
pd.concat({sampler}.fit_resample(x, y), axis=1).round(6).to_csv(sys.argv[2], index=False)
"""


def measured(words):
    """Wall seconds, CPU seconds and peak megabytes of one process."""
    start, process = time.perf_counter(), subprocess.Popen([sys.executable, *words])
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"Failed: {' '.join(words)}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file")
    parser.add_argument("--repeats", type=int, default=3, help="the best of these counts")
    given, passed = parser.parse_args(), True
    print(
        "| Sampler | Wall s | Peer | Ratio | CPU s | Peer | Ratio | MB | Peer |\n"
        + "|---" * 9
        + "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        measured(["-m", "wekalike", "convert", given.file, "-o", f"{folder}/in.csv"])
        for name, (speed_up, sampler) in SAMPLERS.items():
            commands = (
                [
                    "-m",
                    "wekalike",
                    name,
                    "-i",
                    given.file,
                    "-c",
                    "last",
                    "-o",
                    f"{folder}/out.arff",
                ],
                ["-c", PEER.format(sampler=sampler), f"{folder}/in.csv", f"{folder}/out.csv"],
            )
            runs = [[measured(words) for words in commands] for _ in range(given.repeats)]
            ours, peer = ([*map(min, zip(*side, strict=True))] for side in zip(*runs, strict=True))
            times = (f"{ours[i]:.2f} | {peer[i]:.2f} | {peer[i] / ours[i]:.1f}" for i in (0, 1))
            print(f"| {name} | {' | '.join(times)} | {ours[2]:.0f} | {peer[2]:.0f} |")
            passed &= peer[0] / ours[0] >= speed_up and ours[2] < MOST_MEGABYTES
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
