"""ZeroR, OneR and JRip."""

import numpy as np

from wekalike.classifiers.rules.jrip import JRip, JRipModel, JRipRule
from wekalike.classifiers.rules.one_r import OneR, OneRModel
from wekalike.classifiers.rules.ripper.growing import AT_LEAST, AT_MOST, EQUAL
from wekalike.classifiers.rules.zero_r import ZeroR, ZeroRModel
from wekalike.core import Model
from wekalike.data import Header
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, class_shares, column_of, stand_in
from wekalike.java_models.rows import read_attribute

_PACKAGE = "weka.classifiers.rules"
_JRIP = f"{_PACKAGE}.JRip"


def _zero_r(saved: JavaObject, scheme: ZeroR, header: Header) -> ZeroRModel:
    return ZeroRModel(class_shares(saved, header))


def _one_r(saved: JavaObject, scheme: OneR, header: Header) -> Model:
    if saved.has("m_ZeroR"):
        return stand_in(saved.child("m_ZeroR"), scheme, header)
    rule = saved.child("m_rule", f"{saved.name}$OneRRule")
    rule.require(column_of(rule, "m_class", header) == header.class_index, "m_class")
    column, count = column_of(rule, "m_attr", header), header.num_classes
    attribute = header.attributes[column]
    cuts = np.empty(0) if attribute.is_nominal else rule.floats("m_breakpoints")
    classes = rule.ints("m_classifications", len(attribute.labels) or len(cuts) + 1, below=count)
    missing = rule.whole("m_missingValueClass")
    rule.require(-1 <= missing < count, "m_missingValueClass")
    counts = rule.whole("m_correct"), rule.whole("m_numInst")
    return OneRModel(column, cuts, classes, None if missing < 0 else missing, *counts)


def _condition(saved: JavaObject, header: Header) -> tuple[int, int, float]:
    column, value = column_of(saved, "att", header), saved.number("value")
    attribute = header.attributes[column]
    if attribute.is_nominal:
        saved.expect(f"{_JRIP}$NominalAntd").require(value in range(len(attribute.labels)), "value")
        return column, EQUAL, value
    saved.expect(f"{_JRIP}$NumericAntd").require(value in (0, 1), "value")
    return column, AT_LEAST if value else AT_MOST, saved.number("splitPoint")


def _jrip(saved: JavaObject, scheme: JRip, header: Header) -> JRipModel:
    """A rule numbers its class among the labels from the rarest, but its shares as in the data."""
    by_rarity = read_attribute(saved.child("m_Class")).labels
    rules = saved.children("m_Ruleset", f"{_JRIP}$RipperRule")
    figures = [
        group.array(row, "m_SimpleStats", 6)
        for group in saved.children("m_RulesetStats", f"{_PACKAGE}.RuleStats")
        for row in group.claimed().items("m_SimpleStats")
    ]
    found = []
    for rule, shares, row in zip(rules, saved.items("m_Distributions"), figures, strict=True):
        conditions = rule.children("m_Antds") if rule.claimed().has("m_Antds") else []
        target = header.class_attribute.labels.index(by_rarity[int(rule.number("m_Consequent"))])
        total, wrong = float(row[0]), float(row[4])
        weights = saved.array(shares, "m_Distributions", header.num_classes) * (total or 1.0)
        tests = tuple(_condition(each, header) for each in conditions)
        found.append(JRipRule(tests, target, weights, total, wrong))
    return JRipModel(tuple(found))


READERS = [
    JavaReader(f"{_PACKAGE}.ZeroR", _zero_r, headers=("m_Class",), from_3_6=True),
    JavaReader(f"{_PACKAGE}.OneR", _one_r, headers=("m_rule.m_class", "m_ZeroR")),
    JavaReader(_JRIP, _jrip, headers=("m_Filter.m_InputFormat",)),
]
