"""The checks. Each raises `CheckFailure` with what is wrong and what to change."""

import contextlib
import dataclasses
import json
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from wekalike.core import (
    Classifier,
    Filter,
    Fitted,
    Model,
    PassThrough,
    Record,
    Sampler,
    Scheme,
    Seeded,
    Transform,
)
from wekalike.core.fitted import FittedScheme
from wekalike.core.modelfile import load, save
from wekalike.core.options import Option
from wekalike.core.plugins import declaration_fault
from wekalike.core.words import join_options, split_options
from wekalike.data import Instances
from wekalike.data.labels import label_fault
from wekalike.data.text import row_text
from wekalike.errors import OptionError, WekalikeError
from wekalike.testing.samples import awkward
from wekalike.testing.trials import Runnable, answers, fit, registered, sample_for


class CheckFailure(Exception):
    """A scheme fails a check. The message says what to change."""


def _require(condition: object, advice: str) -> None:
    if not condition:
        raise CheckFailure(advice)


def declaration(scheme: Scheme) -> None:
    """It has a dotted name, a docstring, and options with free flags and help."""
    _require("." in scheme.name, 'Give the class a dotted name: name="yourname.classifiers.Thing".')
    fault = declaration_fault(type(scheme))
    _require(not fault, f"It would not load: {fault}.")
    _require(scheme.help_text(), "Write a docstring on the class: -h prints it.")
    # The command takes these before the scheme sees its options.
    run = scheme.kind.run_class()
    reserved = ["-h", "--plugin", *(each.flag for each in (run.options() if run else ()))]
    for flag, uses in Counter(each.flag for each in scheme.options()).items():
        _require(flag.startswith("-"), f"The flag {flag!r} must begin with a dash.")
        _require(uses == 1, f"Two options have the flag {flag}. Change one.")
        _require(flag not in reserved, f"The command line itself uses {flag}. Choose another flag.")
    for declared in scheme.options():
        _require(declared.help.strip(), f"Give {declared.flag} a sentence of help.")


def options_round_trip(scheme: Scheme) -> None:
    """Each option prints and parses back, also at values other than its default."""
    for changed in (scheme, *_variants(scheme)):
        text = join_options(changed.to_args())
        again = type(scheme).from_args(split_options(text))
        # An option with `when` is left out on purpose while it has no effect.
        shown = [each for each in scheme.options() if each.when is None or each.when(changed)]
        for declared in shown:
            ours, theirs = getattr(changed, declared.name), getattr(again, declared.name)
            _require(
                ours is None or ours == theirs or str(ours) == str(theirs),
                f"{declared.name}={ours!r} prints as '{text}', which reads back as {theirs!r}. "
                "Make to_args, show and convert agree with the parsing.",
            )


def _variants(scheme: Scheme) -> Iterator[Scheme]:
    for declared in scheme.options():
        for value in _other_values(declared, getattr(scheme, declared.name)):
            with contextlib.suppress(OptionError):
                yield scheme.replace(**{declared.name: value})


def _other_values(declared: Option, value: Any) -> list[Any]:
    if declared.choices is not None and not declared.repeated:
        return list(declared.choices.values())
    if declared.is_switch:
        return [not value]
    return [value + 1, value * 2] if isinstance(value, int | float) else []


def reaches_workers(scheme: Scheme) -> None:
    """It survives pickling, as an experiment sends it to its workers."""
    try:
        same = pickle.loads(pickle.dumps(scheme)) == scheme
    except (pickle.PicklingError, AttributeError, TypeError):
        same = False
    _require(
        same, "It cannot be sent to a worker process. Define the class at the top of a module."
    )


def ordinary_data(learner: Runnable) -> None:
    """It learns from plain data, and gives valid probabilities or rows."""
    data = sample_for(learner)
    try:
        _check_result(learner, data)
        _use(learner, data)
    except dataclasses.FrozenInstanceError as error:
        raise CheckFailure(
            f"Schemes and models are immutable: {error}. Pass what is learned to a new model."
        ) from error
    except WekalikeError as error:
        raise CheckFailure(
            f"It refuses ordinary data: {error} Narrow its capabilities, or check it with options."
        ) from error


def _check_result(learner: Runnable, data: Instances) -> None:
    if isinstance(learner, Sampler):
        sampled: object = learner.sample(learner.admit(data))
        if not isinstance(sampled, Instances):
            raise CheckFailure(f"sample() must return Instances, not {type(sampled).__name__}.")
        _check_labels(sampled)
    if isinstance(learner, Filter):
        built: object = learner.build(learner.admit(data))
        _require(
            isinstance(built, tuple) and len(built) == 2 and isinstance(built[0], Transform),
            "build() must return a pair: a Transform for later batches, and the filtered data.",
        )
    elif isinstance(learner, Classifier):
        model: object = learner.fit(data).model
        _require(isinstance(model, Model), f"build() must return a Model, not {model!r}.")


def _check_labels(output: Instances) -> None:
    fault = label_fault(output)
    _require(
        not fault,
        f"In its output, {fault}. A nominal cell is the index of a label: copy it from a row, "
        "and blend only numeric attributes.",
    )


def awkward_data(learner: Runnable) -> None:
    """Each edge case that its capabilities allow works, or is clearly refused."""
    supported = learner.supports()
    for description, data in awkward(sample_for(learner), supported):
        try:
            with contextlib.suppress(WekalikeError):  # A clear refusal is allowed.
                _use(learner, data)
        except Exception as error:
            cause = error if isinstance(error, CheckFailure) else f"{error!r}."
            raise CheckFailure(
                f"On data with {description}: {cause} Handle that case, narrow the capabilities, "
                "or raise wekalike.DataError."
            ) from error


def _use(learner: Runnable, data: Instances) -> None:
    if isinstance(learner, Filter):
        _use_filter(learner, data)
        return
    fitted = learner.fit(data)
    text = fitted.describe() if isinstance(fitted, FittedScheme) else str(fitted)
    _require(isinstance(text, str), "describe() must return text.")
    answers(fitted, data)
    answers(fitted, data.take([]))
    if isinstance(fitted, Fitted) and data.header.class_attribute.is_nominal:
        shares = fitted.distribution(data)
        totals = shares.sum(axis=1)
        _require(
            (shares > -1e-12).all() and (np.isclose(totals, 1) | (totals == 0)).all(),
            "Each row of distribution() must be probabilities that sum to 1, or all zeros.",
        )


def _use_filter(learner: Filter, data: Instances) -> None:
    fitted, first = learner.fit(data)
    _check_labels(first)
    for batch in (data, data.take([])):
        later = fitted.apply(batch)
        _check_labels(later)
        fault = first.header.difference(later.header)
        _require(not fault, f"apply() must give the attributes that build() gave, but its {fault}.")
        _require(
            len(later) == fitted.keeps(batch).sum(),
            "apply() must return just the rows that keeps() marks. Test rows are never resampled.",
        )


def repeatable(learner: Runnable) -> None:
    """Two runs on the same data agree."""
    data = sample_for(learner)
    if isinstance(learner, Filter):
        same = learner.fit(data)[1] == learner.fit(data)[1]
    else:
        same = answers(learner.fit(data), data) == answers(learner.fit(data), data)
    _require(same, "Two runs differ. Inherit wekalike.Seeded, and draw from self.seed in build().")


def seeds(learner: Runnable) -> None:
    """It takes the negative seeds that meta-schemes hand out, and a sampler heeds its seed."""
    data = sample_for(learner)
    if isinstance(learner, Seeded):
        try:
            fit(learner.replace(seed=-(2**31) + 7), data)
        except (ValueError, OverflowError, WekalikeError) as error:
            raise CheckFailure(
                f"A negative seed, as FilteredClassifier and Bagging hand out, gives {error!r}. "
                "Draw from self.numpy_random() or from wekalike.Random(self.seed)."
            ) from error
    if not (isinstance(learner, Filter) and "seed" in learner.settings()):
        return
    (fitted, first), others = learner.fit(data), range(2, 10)
    if isinstance(fitted.transform, PassThrough) and not _same_rows(first, data):
        _require(
            not all(_same_rows(first, learner.replace(seed=s).fit(data)[1]) for s in others),
            "Every seed gives the same rows. Draw from self.numpy_random(), or, if nothing is "
            "random, do not inherit Seeded.",
        )


def _same_rows(one: Instances, other: Instances) -> bool:
    return one.with_relation("") == other.with_relation("")


def row_independence(learner: Runnable) -> None:
    """A row's result is the same alone as in a batch."""
    if not learner.supports().row_independent:
        return
    data = sample_for(learner)
    fitted, rows = fit(learner, data.take(np.arange(6, len(data)))), [5, 0, 3, 20]
    together = answers(fitted, data)
    _require(
        [answers(fitted, data.take([row]))[0] for row in rows] == [together[row] for row in rows],
        "A row's result depends on the other rows of its batch. Compute such figures in build(), "
        "or declare Capabilities(row_independent=False).",
    )


def row_by_row(learner: Runnable) -> None:
    """A filter that declares it gives each part of the data what it gives it within the whole."""
    if not (isinstance(learner, Filter) and learner.streams()):
        return
    data = sample_for(learner)
    parts = (data.take(rows) for rows in np.array_split(np.arange(len(data)), 6))
    texts = [
        [(each.header.structure(), row_text(each, i)) for each in made for i in range(len(each))]
        for made in (learner.fit_blocks(parts)[1], [learner.fit(data)[1]])
    ]
    _require(texts[0] == texts[1], "It learns from its rows, so it must not declare row_by_row.")


def weights_count(learner: Runnable) -> None:
    """A classifier that declares weights uses them."""
    data = sample_for(learner)
    if not (isinstance(learner, Classifier) and learner.supports().weights):
        return
    # Each row comes twice, with two classes, so only the weights can say which is right.
    target = data.header.class_column
    twice = data.with_columns({target: 0}).append(data.with_columns({target: 1}))
    # Weights also vary within a class, since a scheme that balances classes cancels their totals.
    first = np.where(np.arange(len(data)) % 5, 1.9, 0.1)
    weights = np.concatenate([first, 2 - first])
    results = [answers(learner.fit(twice.with_weights(w)), data) for w in (weights, 2 - weights)]
    if results[0] == results[1]:
        # A scheme may use only their size, as when it drops the words that weigh too little.
        results = [answers(learner.fit(data.with_weights(first * k)), data) for k in (1, 0.001)]
    _require(
        results[0] != results[1],
        "It declares weights=True but ignores data.weights. Use them, or drop the declaration.",
    )


def model_file(learner: Runnable, new_process: bool) -> None:
    """A saved and loaded model gives the same answers."""
    data = sample_for(learner)
    fitted = fit(learner, data)
    with tempfile.TemporaryDirectory() as folder, registered(learner):
        path = Path(folder, "check.model")
        try:
            save(fitted, path)
        except WekalikeError as error:
            raise CheckFailure(str(error)) from error
        loaded = (
            _answers_elsewhere(learner, path, data) if new_process else reloaded_answers(path, data)
        )
    _require(
        loaded == answers(fitted, data),
        "A saved model answers differently. Keep all that is learned in the model's fields.",
    )


def reloaded_answers(path: Path, data: Instances) -> list[str]:
    """What the model in a file says about each row."""
    return answers(load(path, Record), data)


# Unpickling the scheme imports its module. These pickles are our own, sent through a pipe.
_ELSEWHERE = """
import json, pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
learner, path, data = pickle.load(sys.stdin.buffer)
from wekalike.testing import checks, trials
with trials.registered(learner):
    path.with_suffix(".json").write_text(json.dumps(checks.reloaded_answers(path, data)))
"""


def _answers_elsewhere(learner: Runnable, path: Path, data: Instances) -> list[str]:
    given = pickle.dumps(sys.path) + pickle.dumps((learner, path, data))
    done = subprocess.run([sys.executable, "-c", _ELSEWHERE], input=given, capture_output=True)
    cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    _require(
        done.returncode == 0,
        f"A new process cannot use the saved model ({cause}). Define the scheme and its model "
        "at the top of an importable module, and keep all that is learned in the model's fields.",
    )
    return list(json.loads(path.with_suffix(".json").read_text()))
