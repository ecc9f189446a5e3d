"""The columns of a result file: Weka's, in its order, and then ours."""

import math
import re

import numpy as np

from wekalike.evaluation.counts import ratio
from wekalike.evaluation.evaluation import Evaluation

Row = dict[str, float | str | None]

DATASET, RUN, FOLD = "Key_Dataset", "Key_Run", "Key_Fold"
SCHEME, OPTIONS, VERSION_ID = "Key_Scheme", "Key_Scheme_options", "Key_Scheme_version_ID"
KEYS = (DATASET, RUN, FOLD, SCHEME, OPTIONS, VERSION_ID)
TRAINING_SIZE, TESTING_SIZE = "Number_of_training_instances", "Number_of_testing_instances"
SUMMARY = "Summary"
# In a learning curve, the number of rows that a run was given.
TOTAL = "Key_Total_instances"

LABEL, ERROR, WRITER = "Scheme_label", "Error", "Wekalike_version"
PROTOCOL, CHECKSUM, COPIES = "Protocol", "Dataset_checksum", "Dataset_copies"
CLASS, POSITIVE = "Class_attribute", "Positive_class"
CHECKSUMS = (CHECKSUM, COPIES)
# Results for one data set can be paired only if they agree in these, or the data is a copy.
CONDITIONS = {
    CHECKSUM: "data",
    CLASS: "class attribute",
    POSITIVE: "positive class",
    PROTOCOL: "protocol",
}
OUR_TEXTS = (LABEL, *CONDITIONS, WRITER, ERROR, COPIES)
TEXTS = frozenset((*KEYS, TOTAL, SUMMARY, *OUR_TEXTS))

_ERRORS = """Mean_absolute_error Root_mean_squared_error Relative_absolute_error
    Root_relative_squared_error"""
_ENTROPIES = """SF_prior_entropy SF_scheme_entropy SF_entropy_gain SF_mean_prior_entropy
    SF_mean_scheme_entropy SF_mean_entropy_gain"""
_TIMES = """Elapsed_Time_training Elapsed_Time_testing UserCPU_Time_training UserCPU_Time_testing
    UserCPU_Time_millis_training UserCPU_Time_millis_testing"""
_SIZES = "Serialized_Model_Size Serialized_Train_Set_Size Serialized_Test_Set_Size"
_OPENING = f"Date_time {TRAINING_SIZE} {TESTING_SIZE}"
_COUNTS = """Number_correct Number_incorrect Number_unclassified Percent_correct Percent_incorrect
    Percent_unclassified"""
_INFORMATION = f"{_ENTROPIES} KB_information KB_mean_information KB_relative_information"
_CLOSING = f"""{_TIMES} {_SIZES} Coverage_of_Test_Cases_By_Regions Size_of_Predicted_Regions
    {SUMMARY}"""
CLASSIFICATION = f"""{_OPENING} {_COUNTS} Kappa_statistic {_ERRORS} {_INFORMATION}
    True_positive_rate Num_true_positives False_positive_rate Num_false_positives
    True_negative_rate Num_true_negatives False_negative_rate Num_false_negatives IR_precision
    IR_recall F_measure Matthews_correlation Area_under_ROC Area_under_PRC
    Weighted_avg_true_positive_rate Weighted_avg_false_positive_rate
    Weighted_avg_true_negative_rate Weighted_avg_false_negative_rate Weighted_avg_IR_precision
    Weighted_avg_IR_recall Weighted_avg_F_measure Weighted_avg_matthews_correlation
    Weighted_avg_area_under_ROC Weighted_avg_area_under_PRC Unweighted_macro_avg_F_measure
    Unweighted_micro_avg_F_measure {_CLOSING}""".split()
REGRESSION = f"""{_OPENING} {_ERRORS} Correlation_coefficient
    Number_unclassified Percent_unclassified {_ENTROPIES} {_CLOSING}""".split()
COST_SENSITIVE = f"""{_OPENING} {_COUNTS} Total_cost Average_cost {_ERRORS} {_INFORMATION} {_TIMES}
    {_SIZES} {SUMMARY}""".split()
CLUSTERING = f"""{_OPENING} Log_likelihood Number_of_clusters Time_training Time_testing
    {_SIZES}""".split()
FIGURES = frozenset((*CLASSIFICATION, *REGRESSION, *COST_SENSITIVE, *CLUSTERING))
PER_CLASS = CLASSIFICATION[
    CLASSIFICATION.index("True_positive_rate") : CLASSIFICATION.index("Area_under_PRC") + 1
]

_LOWER_IS_BETTER = re.compile(
    r"incorrect|unclassified|_error|false_|_entropy$|_cost|time_|size|num(leaves|rules)",
    re.IGNORECASE,
)


def higher_is_better(column: str) -> bool:
    """The direction of one of Weka's columns: errors, times and sizes should be low."""
    return not _LOWER_IS_BETTER.search(column)


def weka_figures(result: Evaluation, positive: int) -> dict[str, float]:
    """Weka's statistics for one fold, by column. The per-class ones describe `positive`."""
    figures = {
        TESTING_SIZE: result.total,
        "Number_unclassified": result.unclassified,
        "Percent_unclassified": result.percent(result.unclassified),
        "Mean_absolute_error": result.mean_absolute_error,
        "Root_mean_squared_error": result.root_mean_squared_error,
        "Relative_absolute_error": result.relative_absolute_error,
        "Root_relative_squared_error": result.root_relative_squared_error,
    }
    if not result.is_nominal:
        return figures | {"Correlation_coefficient": result.correlation}
    return figures | _totals(result) | _information(result) | _per_class(result, positive)


def _totals(result: Evaluation) -> dict[str, float]:
    correct, incorrect = result.correct, result.incorrect
    return {
        "Number_correct": correct,
        "Number_incorrect": incorrect,
        "Percent_correct": result.percent(correct),
        "Percent_incorrect": result.percent(incorrect),
        "Kappa_statistic": result.kappa,
        "Coverage_of_Test_Cases_By_Regions": result.regions[0],
        "Size_of_Predicted_Regions": result.regions[1],
    }


def _information(result: Evaluation) -> dict[str, float]:
    score, prior, scheme = result.information
    mean_score, mean_scheme, mean_gain = ratio((score, scheme, prior - scheme), result.classified)
    mean_prior = ratio(prior, result.total)
    return {
        "SF_prior_entropy": prior,
        "SF_scheme_entropy": scheme,
        "SF_entropy_gain": prior - scheme,
        "SF_mean_prior_entropy": mean_prior,
        "SF_mean_scheme_entropy": mean_scheme,
        "SF_mean_entropy_gain": mean_gain,
        "KB_information": score,
        "KB_mean_information": mean_score,
        "KB_relative_information": ratio(100 * mean_score, mean_prior),
    }


def _per_class(result: Evaluation, positive: int) -> dict[str, float]:
    counts = result.per_class
    rates = {
        "True_positive_rate": counts.recall,
        "False_positive_rate": counts.false_positive_rate,
        "True_negative_rate": counts.true_negative_rate,
        "False_negative_rate": counts.false_negative_rate,
        "IR_precision": counts.precision,
        "IR_recall": counts.recall,
        "F_measure": counts.f_measure,
        "Matthews_correlation": counts.mcc,
        "Area_under_ROC": result.roc_areas,
        "Area_under_PRC": result.prc_areas,
    }
    figures = {}
    for name, by_class in rates.items():
        figures[name] = by_class[positive]
        ending = name if name.startswith(("IR_", "F_")) else name[0].lower() + name[1:]
        figures[f"Weighted_avg_{ending}"] = result.weighted_average(by_class)
    present = rates["F_measure"][counts.tp + counts.fn > 0]
    tp, fp, fn, _ = (float(np.sum(column)) for column in counts)
    return figures | {
        "Num_true_positives": counts.tp[positive],
        "Num_false_positives": counts.fp[positive],
        "Num_true_negatives": counts.tn[positive],
        "Num_false_negatives": counts.fn[positive],
        "Unweighted_macro_avg_F_measure": present.mean() if len(present) else math.nan,
        "Unweighted_micro_avg_F_measure": ratio(2 * tp, 2 * tp + fp + fn),
    }
