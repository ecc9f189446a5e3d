"""The runs of Weka's command lines for an experiment, and for a paired t-tester."""

import itertools
import os
import shutil

from wekalike.core import option
from wekalike.core.atomic import replacing, write_text
from wekalike.core.outputs import check_outputs
from wekalike.data import Instances
from wekalike.errors import OptionError, warn
from wekalike.runs.base import SchemeRun, TextResult
from wekalike.runs.options import output_option


class WekaExperimentRun(SchemeRun[TextResult]):
    """Run an experiment that is set up in Weka's words."""

    plot: str | None = output_option("--plot", "Draw the learning curves: .svg, .png or .pdf.")
    metric: str | None = option(
        "--metric", "What --plot draws; by default Percent_correct or the like.", default=None
    )

    def compute(self) -> TextResult:
        from wekalike.experiment.running.weka_trials import WekaTrials
        from wekalike.experiment.storing.columns import TOTAL

        setup = self.configured
        if self.plot and TOTAL not in setup.result_producer.key_names():
            raise OptionError("--plot draws learning curves. Add -P LearningRateResultProducer.")
        if self.metric and not self.plot:
            raise OptionError("--metric says what --plot draws. Add --plot FILE.")
        trials, path = WekaTrials(setup), setup.result_listener.output_file
        check_outputs(trials.files, self.files("write"))
        if not setup.execute:
            warn("Nothing was run. Add -r, before the first --, to run the experiment.")
            return TextResult(self, ())
        table, failed = trials.run()
        text = setup.result_listener.text(table)
        if path != "-":
            _keep_earlier(path)
            write_text(path, text)
        if self.plot and len(table):
            self._draw(table, self.plot)
        result = TextResult(self, text if path == "-" else ())
        result.status = 1 if failed or not len(table) else 0
        return result

    def _draw(self, table: Instances, path: str) -> None:
        from wekalike.experiment import Results
        from wekalike.experiment.storing.averages import without_averaging_prefix
        from wekalike.report.figures import save_figure
        from wekalike.report.learning_curves import learning_curves

        save_figure(learning_curves(Results(without_averaging_prefix(table)), self.metric), path)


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
