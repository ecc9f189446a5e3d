"""Weka's command line for an experiment."""

import itertools
import os
import shutil
import sys

from wekalike.cli import progress
from wekalike.core.atomic import replacing, write_text
from wekalike.errors import FileError, warn
from wekalike.experiment.weka_setup import WekaExperiment, weka_columns


def run(scheme_class: type[WekaExperiment], args: list[str]) -> int:
    setup = scheme_class.from_args(args)
    experiment, path = setup.experiment(), setup.result_listener.output_file
    if not setup.execute:
        warn("Nothing was run. Add -r, before the first --, to run the experiment.")
        return 0
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise FileError(f"Cannot write {path}: there is no such folder.")
    results = experiment.run(
        jobs=setup.jobs, progress=lambda done, total: progress.note(f"Fold {done} of {total}")
    )
    text = setup.result_listener.text(weka_columns(results, experiment))
    if path == "-":
        sys.stdout.writelines(text)
    else:
        _keep_earlier(path)
        write_text(path, text)
    return 1 if results.failures else 0


def _keep_earlier(path: str) -> None:
    """Weka replaces the file, and scripts rely on that; but hours of work may be in it."""
    if os.path.isfile(path) and os.path.getsize(path):
        names = (f"{path}.bak{'' if number == 1 else number}" for number in itertools.count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        with open(path, "rb") as earlier, replacing(kept) as copy:
            shutil.copyfileobj(earlier, copy)
        warn(f"{path} is replaced. What it held is in {kept}.")
