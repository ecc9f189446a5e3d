"""Vote: several classifiers built on the same rows, and a rule that combines them."""

from functools import reduce

import numpy as np

from wekalike.classifiers.distributions import normalised, one_hot
from wekalike.core import Capabilities, Classifier, Fitted, Model, Seeded, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Header, Instances
from wekalike.errors import OptionError

_RULE_NAMES = {
    "AVG": "Average",
    "PROD": "Product",
    "MAJ": "Majority Voting",
    "MIN": "Minimum",
    "MAX": "Maximum",
    "MED": "Median",
}


class VoteModel(Model):
    schemes: tuple[Classifier, ...]
    models: tuple[Model, ...]
    rule: str
    shows_members: bool = True

    def distribution(self, data: Instances) -> Floats:
        outputs = np.array([model.distribution(data) for model in self.models])
        if not data.header.class_attribute.is_nominal:
            return _combined_values(outputs, self.rule)
        combined = _combined_probabilities(outputs, self.rule)
        # Weka normalises twice, which shows in ties, and not if rounding has made the sum negative.
        negative = combined.sum(axis=1, keepdims=True) < 0
        return np.where(negative, combined, normalised(normalised(combined)))

    def describe(self, header: Header) -> str:
        text = "Vote combines the probability distributions of these base learners:\n"
        text += "".join(f"\t{scheme.spec()}\n" for scheme in self.schemes)
        text += f"using the '{_RULE_NAMES[self.rule]}' combination rule \n"
        if self.shows_members:
            text += "\nAll the models:\n\n"
            text += "".join(f"{model.describe(header)}\n" for model in self.models)
        return text


def _combined_probabilities(outputs: Floats, rule: str) -> Floats:
    """`outputs` is indexed by member, row and class."""
    if rule == "MAJ":
        return _majority(outputs)
    if rule == "PROD":
        speaks = outputs.any(axis=2, keepdims=True)
        return np.asarray(reduce(np.multiply, np.where(speaks, outputs, 1)) * speaks.any(axis=0))
    return np.asarray(reduce({"AVG": np.add, "MIN": np.minimum, "MAX": np.maximum}[rule], outputs))


def _majority(outputs: Floats) -> Floats:
    """A member votes for all its best classes; the average settles a shared lead."""
    votes = ((outputs == outputs.max(axis=2, keepdims=True)) & (outputs > 0)).sum(axis=0)
    most = votes.max(axis=1, keepdims=True)
    by_average = normalised(_combined_probabilities(outputs, "AVG")).argmax(axis=1)
    winners = np.where((votes == most).sum(axis=1) > 1, by_average, votes.argmax(axis=1))
    return np.asarray(one_hot(winners, outputs.shape[2]) * (most > 0))


def _combined_values(outputs: Floats, rule: str) -> Floats:
    """Members that give no prediction are left out."""
    counts = (~np.isnan(outputs)).sum(axis=0)
    if rule == "AVG":
        totals = reduce(np.add, np.where(np.isnan(outputs), 0, outputs))
        return np.asarray(totals / np.where(counts > 0, counts, np.nan))
    if rule == "MED":
        # Weka's median is one place too low: the least of three.
        place = np.maximum(counts // 2 - 1, 0)
        return np.asarray(np.take_along_axis(np.sort(outputs, axis=0), place[None], axis=0)[0])
    return np.asarray(reduce(np.fmin if rule == "MIN" else np.fmax, outputs))


class Vote(Seeded, Classifier, name="weka.classifiers.meta.Vote"):
    """Build several classifiers on the same rows, and combine their predictions."""

    capabilities = Capabilities.everything(no_class=False, unlabelled=False)
    flag_order = ("-S", "-B", *(each.flag for each in Classifier.options()))

    classifiers: tuple[Classifier, ...] = nested(
        "-B", "A member, with its options.", default=("weka.classifiers.rules.ZeroR",)
    )
    combination_rule: str = option(
        "-R",
        "How to combine. PROD and MAJ need a nominal class, and MED a numeric one.",
        default="AVG",
        choices=tuple(_RULE_NAMES),
    )
    do_not_print_models: bool = option("-do-not-print", "Do not print the members.", default=False)

    def validate(self) -> None:
        if not self.classifiers:
            raise OptionError("Vote needs at least one member. Add -B.")

    def supports(self) -> Capabilities:
        rule = self.combination_rule
        allowed = Capabilities.everything(
            nominal_class=rule != "MED", numeric_class=rule not in ("PROD", "MAJ")
        )
        return super().supports().narrowed(allowed)

    def build(self, data: Instances) -> VoteModel:
        def build_member(member: Classifier) -> Fitted:
            return member.fit_resampled(data, self.seed)

        built = list(parallel_map(build_member, self.classifiers))
        schemes, models = tuple(each.scheme for each in built), tuple(each.model for each in built)
        return VoteModel(schemes, models, self.combination_rule, not self.do_not_print_models)
