"""The runs of Weka's command lines for an experiment, and for a paired t-tester."""

import itertools
import os
import shutil

from wekalike.core.atomic import replacing, write_text
from wekalike.errors import OptionError, warn
from wekalike.runs.base import SchemeRun, TextResult


class WekaExperimentRun(SchemeRun[TextResult]):
    """Run an experiment that is set up in Weka's words."""

    def compute(self) -> TextResult:
        from wekalike.experiment.running.weka_setup import weka_columns

        setup = self.configured
        experiment, path = setup.experiment(), setup.result_listener.output_file
        if not setup.execute:
            warn("Nothing was run. Add -r, before the first --, to run the experiment.")
            return TextResult(self, ())
        results = experiment.run(jobs=setup.jobs)
        text = setup.result_listener.text(weka_columns(results, experiment))
        if path != "-":
            _keep_earlier(path)
            write_text(path, text)
        result = TextResult(self, text if path == "-" else ())
        result.status = 1 if results.failures else 0
        return result


class TesterRun(SchemeRun[TextResult]):
    """Analyse a result file with one of Weka's testers."""

    def compute(self) -> TextResult:
        from wekalike.experiment.storing.result_files import read_table

        tester = self.configured
        if tester.file is None:
            raise OptionError(
                "Give the result file with -t. Or, more simply: wekalike compare FILE"
            )
        return TextResult(self, [tester.report(tester.samples(read_table(tester.file)))])


def _keep_earlier(path: str) -> None:
    """Weka replaces the file, and scripts rely on that; but hours of work may be in it."""
    if os.path.isfile(path) and os.path.getsize(path):
        names = (f"{path}.bak{'' if number == 1 else number}" for number in itertools.count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        with open(path, "rb") as earlier, replacing(kept) as copy:
            shutil.copyfileobj(earlier, copy)
        warn(f"{path} is replaced. What it held is in {kept}.")
