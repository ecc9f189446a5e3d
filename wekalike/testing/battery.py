"""Running all the checks on a scheme."""

import os
import traceback
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from wekalike.core import Scheme, parse
from wekalike.monitor import Monitor
from wekalike.testing import checks
from wekalike.testing.trials import runnable

_HERE = os.path.dirname(__file__)


class CheckResult(NamedTuple):
    """`fault` says what is wrong and what to change. It is None if the check passed."""

    name: str
    fault: str | None


def check_scheme(scheme: type[Scheme] | Scheme | str, *, new_process: bool = True) -> None:
    """Raise `AssertionError`, with every fault and its cure, unless the scheme passes all checks.

    Give a class, a scheme or an option string. With `new_process=False` the saved model is
    loaded in this process, which is quicker but misses state kept outside the model.
    """
    __tracebackhide__ = True
    results = run_checks(scheme, new_process=new_process)
    if faults := [f"{name}: {fault}" for name, fault in results if fault]:
        raise AssertionError("\n".join(faults))


def run_checks(
    scheme: type[Scheme] | Scheme | str, *, new_process: bool = True
) -> Iterator[CheckResult]:
    """The result of each check that applies. A part, such as a search, runs inside a host."""
    if not isinstance(scheme, Scheme):
        scheme = parse(scheme) if isinstance(scheme, str) else scheme()
    yield _result("declaration", partial(checks.declaration, scheme))
    yield _result("options round trip", partial(checks.options_round_trip, scheme))
    yield _result("reaches workers", partial(checks.reaches_workers, scheme))
    learner = runnable(scheme)
    if learner is None:
        return
    basic = _result("ordinary data", partial(checks.ordinary_data, learner))
    yield basic
    if basic.fault:
        return  # The others would only repeat the fault.
    yield _result("awkward data", partial(checks.awkward_data, learner))
    yield _result("repeatable", partial(checks.repeatable, learner))
    yield _result("seeds", partial(checks.seeds, learner))
    yield _result("row independence", partial(checks.row_independence, learner))
    yield _result("row by row", partial(checks.row_by_row, learner))
    yield _result("weights count", partial(checks.weights_count, learner))
    yield _result("model file", partial(checks.model_file, learner, new_process))


def _result(name: str, check: Callable[[], None]) -> CheckResult:
    try:
        with warnings.catch_warnings(), Monitor().watching():
            warnings.simplefilter("error", RuntimeWarning)  # NumPy's, on dividing by zero
            check()
    except checks.CheckFailure as failure:
        return CheckResult(name, f"{failure}{_place(failure.__cause__)}")
    except Exception as error:
        return CheckResult(name, f"It raised {error!r}. Mend that first.{_place(error)}")
    return CheckResult(name, None)


def _place(error: BaseException | None) -> str:
    """Where an error arose: the last line on its way that is not a library's."""
    frames = traceback.extract_tb(error.__traceback__) if error else []
    own = [f for f in frames if "numpy" not in f.filename and _HERE not in f.filename]
    return f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
