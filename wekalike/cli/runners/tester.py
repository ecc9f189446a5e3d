"""Weka's command line for a paired t-tester."""

import sys

from wekalike.errors import OptionError
from wekalike.experiment.result_files import read_table
from wekalike.experiment.weka_tester import PairedTTester


def run(scheme_class: type[PairedTTester], args: list[str]) -> int:
    tester = scheme_class.from_args(args)
    if tester.file is None:
        raise OptionError("Give the result file with -t. Or, more simply: wekalike compare FILE")
    sys.stdout.write(tester.report(tester.samples(read_table(tester.file))))
    return 0
