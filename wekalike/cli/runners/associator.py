"""Weka's command line for an associator."""

import time

from wekalike.associations.base import Associator
from wekalike.cli.general import GeneralOptions, provenance
from wekalike.core import option
from wekalike.core.atomic import write_text
from wekalike.core.words import Words
from wekalike.errors import OptionError
from wekalike.io.files import read
from wekalike.javacompat import java_double


class General(GeneralOptions):
    """Options of every associator:"""

    train: str | None = option("-t", "The data file, or a bundled set's name.", default=None)
    save: str | None = option("--save", "Save the rules to this model file.", default=None)
    report: str | None = option("--report", "Write an HTML page about the run.", default=None)


GENERAL = General


def run(scheme_class: type[Associator], args: list[str]) -> int:
    words = Words(args)
    general = General.from_words(words)
    if not general.train:
        raise OptionError("Give the data with -t, such as -t weather.nominal.arff.")
    scheme = scheme_class.from_args(words.rest())
    data, start = read(general.train, None), time.perf_counter()
    fitted = scheme.fit(data)
    seconds = java_double(round(time.perf_counter() - start, 3))
    if general.save:
        from wekalike.core.modelfile import save

        save(fitted, general.save)
    print(f"{fitted}\n=== Evaluation ===\n\nElapsed time: {seconds}s\n")
    if general.report:
        from wekalike.report.rules_page import rules_page

        information = {
            "Scheme": scheme,
            "Relation": data.header.relation,
            "Rows": len(data),
            "Attributes": len(data.attributes),
            **provenance(scheme, args),
        }
        write_text(general.report, [rules_page(information, fitted)])
    return 0
