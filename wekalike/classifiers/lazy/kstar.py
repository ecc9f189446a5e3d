"""KStar: every training row votes by the chance that the test row turns into it."""

import numpy as np

from wekalike import limits
from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.lazy._kstar import Transitions
from wekalike.core import Capabilities, Model, Updateable, option
from wekalike.core.words import join_options
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.arrays import sorted_distinct
from wekalike.data.sparse import narrowing_advice
from wekalike.errors import DataError, too_large
from wekalike.javacompat import Random, ordered_sum
from wekalike.monitor import checkpoint

_MISSING_MODES = {"a": "average", "d": "delete", "m": "max-difference", "n": "normal"}
_BLOCK_PAIRS = 1 << 16
_SCRAMBLES = 5


class KStarModel(Model):
    scheme: "KStar"
    train: Instances

    def distribution(self, data: Instances) -> Floats:
        train, header = self.train, self.train.header
        advice = narrowing_advice(train.cells)
        limits.CELLS.check(
            len(train) * len(header.inputs), "KStar, which weighs every zero too,", advice
        )
        columns = _class_columns(train) if self.scheme.entropic_auto_blend else []
        attributes, lacking = [], np.zeros(len(data))
        for j in header.inputs:
            lacking += np.isnan(data.column(j))
            powers = len(header.names) / (len(header.names) - lacking)
            attributes.append(self._fitted(j, data.column(j), powers, columns))
        result = np.empty((len(data), header.num_classes))
        step = max(1, _BLOCK_PAIRS // max(len(train), 1))
        for start in range(0, len(data), step):
            checkpoint()
            scores = np.ones((len(result[start : start + step]), len(train)))
            for transitions, tests in attributes:
                transitions.multiply(tests[start : start + step], scores)
            result[start : start + step] = self._votes(scores / max(len(train), 1))
        return result

    def _fitted(
        self, j: int, values: Floats, powers: Floats, columns: list[Ints]
    ) -> tuple[Transitions, Floats]:
        """An attribute's transitions, and what they need to know about each test row."""
        checkpoint()
        scheme, attribute, column = self.scheme, self.train.attributes[j], self.train.column(j)
        if np.isinf(column).any() or np.isinf(values).any():
            raise too_large("KStar", attribute.name)
        levels, classes = sorted_distinct(column[~np.isnan(column)]), self.train.header.num_classes
        codes, cells = np.searchsorted(levels, column), (len(levels) + 1) * classes
        counts = [np.bincount(codes * classes + each, minlength=cells) for each in columns]
        tables = np.hstack(
            [np.empty((len(levels) + 1, 0)), *(c.reshape(-1, classes) for c in counts)]
        )
        transitions = Transitions(levels, codes, len(attribute.labels), tables, classes)
        distinct = sorted_distinct(values[~np.isnan(values)])
        fits = np.zeros((len(distinct) + 1, 5))
        # Weka has no transitions between dates, and an s of 0 gives every row no chance.
        if attribute.type != "date":
            places = np.searchsorted(levels, distinct)
            transitions.fit_all(distinct, places, min(max(scheme.global_blend, 0), 100), fits)
        fits = fits[np.searchsorted(distinct, values)]
        mode = 1 + list(_MISSING_MODES.values()).index(scheme.missing_mode)
        return transitions, np.column_stack([values, fits[:, 0], fits[:, mode], powers])

    def _votes(self, scores: Floats) -> Floats:
        train, classes = self.train, self.train.header.num_classes
        if train.header.class_attribute.is_nominal:
            sums = [np.bincount(train.class_codes, row, classes) for row in scores]
            return normalised(np.array(sums, dtype=float), 1 / classes)
        totals = ordered_sum(scores, axis=1)
        sums = ordered_sum(scores * train.class_values, axis=1)
        return np.asarray(sums / np.where(totals != 0, totals, 1))[:, None]

    def describe(self, header: Header) -> str:
        # This is Weka's standard output, which names the authors of its own program.
        return (
            "KStar Beta Verion (0.1b).\n"
            "Copyright (c) 1995-97 by Len Trigg (trigg@cs.waikato.ac.nz).\n"
            "Java port to Weka by Abdelaziz Mahoui (am14@cs.waikato.ac.nz).\n\n"
            f"KStar options : {join_options(self.scheme.to_args())} "
        )


def _class_columns(train: Instances) -> list[Ints]:
    """The class of each row, and some scrambled copies of that."""
    random, columns = Random(42), [train.class_codes]
    for _ in range(_SCRAMBLES):
        codes = train.class_codes.tolist()
        for j in range(len(codes) - 1, 0, -1):
            other = int(random.next_double() * j)
            codes[j], codes[other] = codes[other], codes[j]
        columns.append(np.array(codes, dtype=np.intp))
    return columns


class KStar(Updateable, name="weka.classifiers.lazy.KStar"):
    """Weigh every training row by an entropic distance to the test row (Cleary and Trigg, 1995)."""

    capabilities = Capabilities(numeric_class=True, min_rows=0)

    global_blend: int = option(
        "-B", "The percentage of rows within reach: 0 is the nearest only, 100 all.", default=20
    )
    entropic_auto_blend: bool = option(
        "-E", "Choose the reach by the entropy of a nominal class, in place of -B.", default=False
    )
    missing_mode: str = option(
        "-M", "How near a missing training value is.", default="average", choices=_MISSING_MODES
    )

    def build(self, data: Instances) -> KStarModel:
        if self.entropic_auto_blend and not data.header.class_attribute.is_nominal:
            raise DataError("KStar -E needs a nominal class. Leave out -E.")
        return KStarModel(self, data)

    def update(self, model: Model, data: Instances) -> KStarModel:
        assert isinstance(model, KStarModel)
        return KStarModel(self, model.train.append(data.labelled()))
