"""Each check fails for a scheme that is wrong in just that way."""

import itertools

import numpy as np
import pytest

import wekalike as wk
from wekalike.testing import check_scheme, run_checks

COUNTER = itertools.count(1)


class Shares(wk.Model):
    shares: np.ndarray

    def distribution(self, data):
        return np.tile(self.shares, (len(data), 1))


class Sound(wk.Classifier, name="test.Sound"):
    """Predicts the smoothed class shares."""

    def build(self, data):
        totals = data.class_weights() + 1
        return Shares(totals / totals.sum())


class Undocumented(Sound, name="test.Undocumented"):
    pass


class TakesSeedFlag(Sound, name="test.TakesSeedFlag"):
    """Uses a flag of the command line."""

    size: int = wk.option("-s", "A size.", default=1)


class PrintsWrongly(Sound, name="test.PrintsWrongly"):
    """Rounds an option when it prints it."""

    rate: float = wk.option("-R", "A rate.", default=0.25, show=lambda rate: f"{rate:.1f}")


class Unnormalised(Sound, name="test.Unnormalised"):
    """Gives counts."""

    def build(self, data):
        return Shares(data.class_weights())


class TripsOnMissing(Sound, name="test.TripsOnMissing"):
    """Says that it handles missing values."""

    def build(self, data):
        int(data.column(0).sum())
        return super().build(data)


class Unseeded(Sound, name="test.Unseeded"):
    """Differs from run to run."""

    def build(self, data):
        shares = np.ones(data.header.num_classes)
        shares[0] = next(COUNTER)
        return Shares(shares / shares.sum())


class BatchShares(Shares):
    def distribution(self, data):
        return super().distribution(data)[:, :: 1 if len(data) > 1 else -1]


class LooksAtTheBatch(Sound, name="test.LooksAtTheBatch"):
    """Answers otherwise for a row on its own."""

    def build(self, data):
        return BatchShares(super().build(data).shares)


class IgnoresWeights(Sound, name="test.IgnoresWeights"):
    """Says that it handles weights."""

    capabilities = wk.Capabilities(weights=True)

    def build(self, data):
        return super().build(data.with_weights(None))


class HoldsAList(Sound, name="test.HoldsAList"):
    """Learns what a model file cannot hold."""

    def build(self, data):
        return Shares(super().build(data).shares.tolist())


class Doubling(wk.Transform):
    def apply(self, data):
        return data.append(data)


class ResamplesTestRows(wk.Filter, name="test.ResamplesTestRows"):
    """Doubles every batch."""

    def build(self, data):
        return Doubling(), data.append(data)


class ForgetsToApply(wk.Filter, name="test.ForgetsToApply"):
    """Changes only the first batch's attributes."""

    def build(self, data):
        return wk.PassThrough(), data.select([1, 0])


class SeedsNumPy(wk.Seeded, wk.Sampler, name="test.SeedsNumPy"):
    """Hands its seed to NumPy as it is."""

    def sample(self, data):
        return data.take(np.random.default_rng(self.seed).permutation(len(data)))


class IgnoresSeed(wk.Seeded, wk.Sampler, name="test.IgnoresSeed"):
    """Always draws the same rows."""

    def sample(self, data):
        return data.take(np.random.default_rng(0).permutation(len(data)))


class BlendsLabels(wk.Sampler, name="test.BlendsLabels"):
    """Takes every cell for a number."""

    def sample(self, data):
        return data.append(data.with_values(data.values * 0.37))


def local_scheme():
    class Local(Sound, name="test.Local"):
        """Cannot be imported by a worker."""

    return Local


@pytest.mark.parametrize(
    ("scheme", "check", "advice"),
    [
        (Undocumented, "declaration", "Write a docstring"),
        (TakesSeedFlag, "declaration", "Choose another flag"),
        (PrintsWrongly, "options round trip", "reads back as 0.2"),
        (local_scheme(), "reaches workers", "top of a module"),
        (Unnormalised, "ordinary data", "sum to 1"),
        (ResamplesTestRows, "ordinary data", "never resampled"),
        (ForgetsToApply, "ordinary data", "attributes that build"),
        (TripsOnMissing, "awkward data", "with missing values"),
        (Unseeded, "repeatable", "self.seed"),
        (SeedsNumPy, "seeds", "negative seed"),
        (IgnoresSeed, "seeds", "Every seed gives the same rows"),
        (BlendsLabels, "ordinary data", "'colour' has no label number 0."),
        (LooksAtTheBatch, "row independence", "row_independent=False"),
        (IgnoresWeights, "weights count", "ignores data.weights"),
        (HoldsAList, "model file", "cannot hold a list"),
    ],
)
def test_a_wrong_scheme_fails_its_own_check(scheme, check, advice):
    faults = {name: fault for name, fault in run_checks(scheme, new_process=False) if fault}
    assert list(faults) == [check]
    assert advice in faults[check]


def test_a_sound_scheme_passes():
    check_scheme(Sound, new_process=False)
    with pytest.raises(AssertionError, match="declaration: Write a docstring"):
        check_scheme(Undocumented, new_process=False)


class ReturnsNothing(Sound, name="test.ReturnsNothing"):
    """Forgets its model."""

    def build(self, data):
        pass


class LearnsInPlace(Sound, name="test.LearnsInPlace"):
    """Is written like a scikit-learn estimator."""

    def build(self, data):
        self.shares = data.class_weights()


class ReturnsOnlyData(wk.Filter, name="test.ReturnsOnlyData"):
    """Forgets its transform."""

    def build(self, data):
        return data


@pytest.mark.parametrize(
    ("scheme", "advice"),
    [(ReturnsNothing, "return a Model"), (LearnsInPlace, "immutable"), (ReturnsOnlyData, "a pair")],
)
def test_a_first_attempt_at_build_is_told_the_contract(scheme, advice):
    with pytest.raises(AssertionError, match=advice):
        check_scheme(scheme)
