"""Averaged one-dependence estimators (Webb, Boughton and Wang, 2005)."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from wekalike import limits
from wekalike.classifiers import _online
from wekalike.classifiers.distributions import normalised
from wekalike.core import Capabilities, Model, Updateable, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.labels import check_labels
from wekalike.data.many_labels import id_advice
from wekalike.errors import DataError, OptionError
from wekalike.javacompat import fixed, ordered_sum
from wekalike.monitor import checkpoint

_BLOCK_CELLS = 1 << 17


class AODEModel(Model):
    """Each input has a slot for each of its `sizes` labels, and a last one for a missing value.

    `counts[a, b, c]` is the weight of class c in the rows that have both slots a and b.
    `m_weight` is the weight of the m-estimate, or None for Laplace's.
    """

    sizes: Ints
    counts: Floats
    class_weights: Floats
    frequency_limit: int
    m_weight: int | None
    batch_rows: int

    def __post_init__(self) -> None:
        slots = int((self.sizes + 1).sum())
        if self.counts.shape != (slots, slots, len(self.class_weights)) or (self.sizes < 0).any():
            raise DataError("The counts of AODE do not fit its attributes.")

    def added(self, data: Instances) -> "AODEModel":
        """The model once it has also seen these rows."""
        class_weights, counts = self.class_weights.copy(), self.counts.copy()
        class_weights += data.class_weights()
        for block in data.labelled().blocks(_BLOCK_CELLS):
            checkpoint()
            if block.class_codes.min(initial=0) < 0:
                check_labels(block)
            _online.count_pairs(self._slots(block), block.class_codes, block.weights, counts)
        for start, size in zip(self._starts, self.sizes + 1, strict=True):
            own = slice(start, start + size)
            counts[:start, own] = counts[own, :start].swapaxes(0, 1)
        return replace(self, counts=counts, class_weights=class_weights)

    def distribution(self, data: Instances) -> Floats:
        slots, classes = self._slots(data).T, len(self.class_weights)
        result = np.empty((len(data), classes))
        step = _BLOCK_CELLS // (slots.shape[1] * classes + 1) + 1
        for start in range(0, len(data), step):
            result[start : start + step] = self._joint(slots[start : start + step].copy())
        return normalised(result)

    def describe(self, header: Header) -> str:
        priors = (self.class_weights + 1) / (self.class_weights.sum() + len(self.class_weights))
        text = "The AODE Classifier"
        for label, prior in zip(header.class_attribute.labels, priors, strict=True):
            text += f"\nClass {label}: Prior probability = {fixed(prior, 2, 4)}\n\n"
        text += (
            f"Dataset: {header.relation}\nInstances: {self.batch_rows}\n"
            f"Attributes: {len(header.names)}\n"
            f"Frequency limit for superParents: {self.frequency_limit}\n"
        )
        if self.m_weight is None:
            return text + "Correction: laplace\n"
        return text + f"Correction: m-estimate (m={self.m_weight})\n"

    def _joint(self, slots: Ints) -> Floats:
        """The mean joint probability over each row's parents, or that of naive Bayes with none."""
        terms = self._parent_shares.take(slots, axis=0)
        parents = self._parent_shares.any(axis=1).take(slots).sum(axis=1)
        for first in range(0, slots.shape[1], 16):
            if first:
                _rescale(terms)
            last = min(first + 16, slots.shape[1])
            _online.multiply_shares(slots, self._child_shares, first, last, terms)
        joint = np.asarray(ordered_sum(terms, axis=1) / np.maximum(parents, 1)[:, None])
        if not parents.all():
            joint[parents == 0] = self._naive(slots[parents == 0])
        return joint

    def _naive(self, slots: Ints) -> Floats:
        totals, single = self.class_weights, self._single
        shares = self._smoothed(single, totals - single[self._missing], self._labels[:, None])
        shares[self._missing] = 1
        terms = np.tile(self._smoothed(totals, totals.sum(), len(totals)), (len(slots), 1, 1))
        for column in range(slots.shape[1]):
            terms[:, 0] *= shares[slots[:, column]]
            _rescale(terms)
        return terms[:, 0]

    def _smoothed(self, part: Floats, total: Floats, choices: Ints | int) -> Floats:
        if self.m_weight is None:
            return np.asarray((part + 1) / (total + choices))
        return np.asarray((part + self.m_weight / choices) / (total + self.m_weight))

    def _slots(self, data: Instances) -> Ints:
        """A row for each input."""
        slots = np.empty((len(self.sizes), len(data)), np.intp)
        for row, j, size in zip(slots, data.header.inputs, self.sizes.tolist(), strict=True):
            row[:] = np.fmin(data.column(j), size)
        if slots.min(initial=0) < 0:
            check_labels(data)
        slots += self._starts[:, None]
        return slots

    @cached_property
    def _starts(self) -> Ints:
        return np.asarray((self.sizes + 1).cumsum() - self.sizes - 1)

    @cached_property
    def _missing(self) -> Ints:
        """For each slot, the slot of its attribute's missing value."""
        return np.repeat(self._starts + self.sizes, self.sizes + 1)

    @cached_property
    def _labels(self) -> Ints:
        """For each slot, the number of its attribute's labels."""
        return np.repeat(np.maximum(self.sizes, 1), self.sizes + 1)

    @cached_property
    def _single(self) -> Floats:
        return self.counts.diagonal().T

    @cached_property
    def _parent_shares(self) -> Floats:
        """P(slot, class), or 0 for a slot that may not be a parent."""
        seen = ordered_sum(self._single, axis=1)
        known = self.class_weights.sum() - seen[self._missing]
        choices = self._labels * len(self.class_weights)
        shares = self._smoothed(self._single, known[:, None], choices[:, None])
        shares[seen < self.frequency_limit] = shares[self._missing] = 0
        return shares

    @cached_property
    def _child_shares(self) -> Floats:
        """P(child's slot | parent's slot, class), or 1 where the child is to be skipped."""
        known = self._single[:, None] - self.counts[:, self._missing]
        shares = self._smoothed(self.counts, known, self._labels[:, None])
        shares[:, self._missing] = shares[self._missing[:, None] == self._missing] = 1
        return np.ascontiguousarray(shares)


def _rescale(terms: Floats) -> None:
    """Keep each row's products from underflowing. A power of two changes no digit."""
    exponents = np.frexp(terms.max(axis=(1, 2), keepdims=True))[1]
    terms *= np.ldexp(1.0, np.minimum(-exponents, 1023))


class AODE(Updateable, name="weka.classifiers.bayes.AODE"):
    """Average the models in which each attribute depends on the class and on one shared parent.

    All attributes must be nominal.
    """

    capabilities = Capabilities(numeric=False, date=False, weights=True, min_rows=0)
    flag_order = ("-D",)

    frequency_limit: int = option(
        "-F", "A value serves as a parent if it occurs this often.", default=1, min=0
    )
    use_m_estimates: bool = option("-M", "Smooth by the m-estimate, not Laplace's.", default=False)
    weight: int = option(
        "-W", "The m of -M.", default=1, min=1, when=lambda aode: aode.use_m_estimates
    )
    old_debug: bool = option("-D", "Accepted as in Weka 3.6; no effect.", default=False)

    def validate(self) -> None:
        if self.weight != 1 and not self.use_m_estimates:
            raise OptionError("AODE's -W is the weight of the m-estimate. Add -M.")

    def build(self, data: Instances) -> AODEModel:
        sizes = np.array([len(data.attributes[j].labels) for j in data.header.inputs], np.intp)
        slots, classes = int((sizes + 1).sum()), data.header.num_classes
        advice = id_advice(data.header, range(len(data.attributes)))
        subject = "AODE's table of all pairs of labels"
        limits.TABLE_CELLS.check(slots * slots * classes, subject, advice)
        counts = np.zeros((slots, slots, classes))
        m_weight = self.weight if self.use_m_estimates else None
        empty = AODEModel(
            sizes, counts, np.zeros(classes), self.frequency_limit, m_weight, len(data)
        )
        return empty.added(data)

    def update(self, model: Model, data: Instances) -> AODEModel:
        assert isinstance(model, AODEModel)
        return model.added(data)
