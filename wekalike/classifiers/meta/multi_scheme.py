"""MultiScheme: try several classifiers on the training rows, and keep the best."""

import numpy as np

from wekalike.core import Capabilities, Classifier, Seeded, WrapperModel, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Header, Instances, Ints, fold_rows, stratified_order
from wekalike.errors import OptionError
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.measures import find_measure
from wekalike.evaluation.protocols import evaluate, evaluate_each
from wekalike.javacompat import Random


class MultiSchemeModel(WrapperModel):
    schemes: tuple[Classifier, ...]
    criterion: str

    def describe(self, header: Header) -> str:
        listed = "".join(f"\t{scheme.spec()}\n" for scheme in self.schemes)
        return (
            f"MultiScheme selection using {self.criterion} from the following:\n{listed}"
            f"Selected scheme: {self.member.scheme.spec()}\n\n{self.member.describe()}"
        )


class MultiScheme(Seeded, Classifier, name="weka.classifiers.meta.MultiScheme"):
    """Choose among classifiers by their error, or any other measure, on the training rows.

    The choice is made again in each fold of an evaluation, so the estimate stays honest.
    The first of equally good classifiers wins.
    """

    capabilities = Capabilities.everything(no_class=False, unlabelled=False, weights=False)
    flag_order = ("-X", "-S", "-B")

    num_folds: int = option(
        "-X", "Folds of the comparison; 0 compares on the training rows.", default=0, min=0
    )
    classifiers: tuple[Classifier, ...] = nested(
        "-B", "A candidate, with its options.", default=("weka.classifiers.rules.ZeroR",)
    )
    metric: str | None = option(
        "--metric",
        "Choose by this measure, such as f1 or auc, and not by the error.",
        default=None,
        convert=lambda name: find_measure(name) and name,
    )
    positive: str | None = option(
        "--positive", "The class of --metric; the rarest if not given.", default=None
    )

    def validate(self) -> None:
        if not self.classifiers:
            raise OptionError("MultiScheme needs at least one candidate. Add -B.")
        if self.positive is not None and self.metric is None:
            raise OptionError("MultiScheme: --positive needs --metric.")

    def supports(self) -> Capabilities:
        allowed = Capabilities.everything(numeric_class=self.metric is None)
        return super().supports().narrowed(allowed)

    def build(self, data: Instances) -> MultiSchemeModel:
        folds, random = self.num_folds, Random(self.seed)
        order = (
            stratified_order(data, folds, random) if folds > 1 else random.permutation(len(data))
        )
        # Weka builds the winner on shuffled rows. With --metric it is the model it would be alone.
        rows = data if self.metric else data.take(order)

        if folds > 1:
            results = evaluate_each(self.classifiers, data, self._splits(order))
        else:
            results = parallel_map(lambda each: evaluate(each.fit(rows), rows), self.classifiers)
        merits = [self._merit(each, data) for each in results]
        chosen = self.classifiers[int(np.argmax(merits))].fit(rows)
        name = self.metric or "error"
        criterion = f"cross validation {name}" if folds > 1 else f"{name} on training data"
        return MultiSchemeModel(chosen, self.classifiers, criterion)

    def _splits(self, order: Ints) -> list[tuple[Ints, Ints]]:
        """Weka shuffles each training part again; the paper's tuning, like --metric, does not."""
        return [
            fold_rows(order, self.num_folds, fold, None if self.metric else Random(1))
            for fold in range(self.num_folds)
        ]

    def _merit(self, evaluation: Evaluation, rows: Instances) -> float:
        if self.metric is None:
            return float(np.nan_to_num(-evaluation.error_rate, nan=-np.inf))
        measure = find_measure(self.metric)
        return float(measure.merit(measure.of(evaluation, rows.positive_class(self.positive))))
