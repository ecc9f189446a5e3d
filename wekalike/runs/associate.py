"""An associator's run."""

import time
from collections.abc import Iterator

from wekalike.associations.base import Associator, FittedAssociator
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.javacompat import java_double
from wekalike.monitor import report_progress
from wekalike.runs.base import Result, SchemeRun
from wekalike.runs.data_files import Source, read_input
from wekalike.runs.options import data_option, output_option, report_option


class AssociateResult(Result):
    """The rules that were found (`fitted`), and their data."""

    run: "AssociateRun"

    def __init__(self, run: "AssociateRun", data: Instances) -> None:
        super().__init__(run)
        start = time.perf_counter()
        report_progress("Finding rules")
        self.data = data
        self.fitted: FittedAssociator = run.configured.fit(data)
        self.seconds = time.perf_counter() - start

    def pieces(self) -> Iterator[str]:
        seconds = java_double(round(self.seconds, 3))
        yield f"{self.fitted}\n=== Evaluation ===\n\nElapsed time: {seconds}s\n\n"

    def write_files(self) -> None:
        if self.run.save:
            from wekalike.core.modelfile import save

            save(self.fitted, self.run.save)
        super().write_files()

    def page(self) -> str:
        from wekalike.report.rules_page import rules_page

        return rules_page(self.facts(), self.fitted)

    def facts(self) -> dict[str, object]:
        return {
            "Scheme": self.run.configured,
            "Relation": self.data.header.relation,
            "Rows": len(self.data),
            "Attributes": len(self.data.attributes),
            **super().facts(),
        }


class AssociateRun(SchemeRun[AssociateResult]):
    """Find association rules."""

    runs = Associator

    train: Source | None = data_option("-t", "The data file, or a bundled set's name.")
    save: str | None = output_option("--save", "Save the rules to this model file.")
    report: str | None = report_option()

    def validate(self) -> None:
        if self.train is None:
            raise OptionError("Give the data with -t, such as -t weather.nominal.arff.")

    def compute(self) -> AssociateResult:
        return AssociateResult(self, read_input(self.train))
