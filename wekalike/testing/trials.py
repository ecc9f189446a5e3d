"""One way to fit and use any kind of scheme, so that each check is written once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from wekalike.clusterers.base import FittedClusterer
from wekalike.core import Filter, Fitted, FittedFilter, Record, Scheme, parse, registry
from wekalike.core.learner import Learner
from wekalike.core.scheme import family
from wekalike.data import Instances
from wekalike.data.text import row_text
from wekalike.errors import OptionError
from wekalike.testing.samples import ordinary

# Any learner with a `fit`: a classifier, a filter, a clusterer, or one of a plugin's own kind.
Runnable = Any


def runnable(scheme: Scheme) -> Runnable | None:
    """The scheme itself, or a host with it inside; None for a kind that has no way to learn."""
    specs = scheme.kind.hosts
    if not specs and isinstance(scheme, Learner) and hasattr(scheme, "fit"):
        return scheme
    for spec in specs:
        host: Scheme = parse(spec)
        field = next(o.name for o in host.options() if o.style and isinstance(scheme, o.type))
        try:
            learner = runnable(host.replace(**{field: scheme}))
            if learner and spec != specs[-1]:
                fit(learner, sample_for(learner))
        except OptionError:
            if spec == specs[-1]:
                raise
        else:
            return learner
    return None


@contextmanager
def registered(scheme: Scheme) -> Iterator[None]:
    """Let a model file find the scheme and its members, though their plugin is not installed."""
    entries = registry.plugins().entries
    added = {each.name: type(each) for each in family(scheme) if each.name not in entries}
    entries.update(added)
    try:
        yield
    finally:
        for name in added:
            del entries[name]


def sample_for(learner: Learner) -> Instances:
    """The ordinary sample. A scheme that leaves text and dates to a nested filter gets none."""
    data = ordinary(learner.supports())
    wraps = any(isinstance(member, Learner) for member in learner.members())
    if wraps and not isinstance(learner, Filter) and {"text", "size"} <= {*data.header.names}:
        return data.select(
            [j for j, each in enumerate(data.attributes) if each.name not in ("text", "day")]
        )
    return data


def fit(learner: Runnable, data: Instances) -> Record:
    """What the scheme learns; of a filter, without its first batch."""
    fitted: Record = learner.fit(data)[0] if isinstance(learner, Filter) else learner.fit(data)
    return fitted


def answers(fitted: Record, data: Instances) -> list[str]:
    """What a fitted scheme says about each row, as text that is equal only if the answer is."""
    if isinstance(fitted, Fitted):
        # Nine digits: BLAS may round a row's sums differently in a batch of another size.
        return [" ".join(f"{value:.9g}" for value in row) for row in fitted.distribution(data)]
    if isinstance(fitted, FittedClusterer):
        return list(map(str, fitted.assign(data).tolist()))
    if isinstance(fitted, FittedFilter):
        output, rows = fitted.apply(data), [""] * len(data)
        for place, row in enumerate(np.flatnonzero(fitted.keeps(data))[: len(output)].tolist()):
            rows[row] = row_text(output, place, 9)
        return rows
    return [str(fitted)] * len(data)
