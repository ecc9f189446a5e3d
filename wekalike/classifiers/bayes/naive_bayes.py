"""Naive Bayes, with normal, kernel or discretised estimates of numeric attributes."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.bayes import sparse_estimates
from wekalike.classifiers.bayes._density import mean_gap, multiply_dense
from wekalike.classifiers.bayes.estimators import (
    AttributeEstimate,
    KernelEstimate,
    LabelCounts,
    NormalEstimate,
)
from wekalike.classifiers.distributions import normalised
from wekalike.core import (
    Capabilities,
    Classifier,
    Filter,
    Model,
    Transform,
    Updateable,
    option,
    parse,
)
from wekalike.data import Attribute, Floats, Header, Instances, SparseCells
from wekalike.data.magnitudes import LARGEST_SQUARED
from wekalike.errors import OptionError, too_large, warn
from wekalike.javacompat import fixed

_FLOOR = 1e-75


class NaiveBayesModel(Model):
    """`estimates` has one entry for each input; `bins` makes the inputs nominal under `-D`."""

    prior: LabelCounts
    estimates: tuple[AttributeEstimate, ...]
    bins: Transform | None = None
    old_layout: bool = False

    def added(self, data: Instances) -> "NaiveBayesModel":
        """The model once it has also seen these rows."""
        data = self.bins.apply(data) if self.bins else data
        if isinstance(data.cells, SparseCells):
            estimates = sparse_estimates.added(self.estimates, data)
        else:
            estimates = self._added_estimates(data)
        prior = self.prior.added(data.class_values, np.zeros_like(data.class_codes), data.weights)
        return replace(self, prior=prior, estimates=tuple(estimates))

    def _added_estimates(self, data: Instances) -> list[AttributeEstimate]:
        classes, estimates, cells = data.class_codes, [], data.values
        # Also false for a column with a missing value.
        is_plain = np.maximum(cells.max(0, initial=0), -cells.min(0, initial=0)) <= LARGEST_SQUARED
        for j, estimate in zip(data.header.inputs, self.estimates, strict=True):
            column = cells[:, j]
            if not is_plain[j] and (np.abs(column) > LARGEST_SQUARED).any():
                raise too_large("NaiveBayes", data.header.names[j])
            known = slice(None) if is_plain[j] else ~np.isnan(column)
            estimates.append(estimate.added(column[known], classes[known], data.weights[known]))
        return estimates

    def shares(self) -> Floats:
        return np.asarray(self.prior.counts[:, 0] / self.prior.totals[0])

    def distribution(self, data: Instances) -> Floats:
        # Products, not logarithms: Weka's floor and rescaling decide ties and exact zeros.
        data = self.bins.apply(data) if self.bins else data
        products = np.tile(self.shares(), (len(data), 1))
        with np.errstate(over="ignore", invalid="ignore"):
            if isinstance(data.cells, SparseCells):
                sparse_estimates.multiply(products, self.estimates, data, _FLOOR)
            else:
                self._multiply(products, data)
            if np.isinf(products).any():
                warn(
                    "As in Weka, NaiveBayes' product of so many densities overflows, which leaves "
                    "rows unclassified. For word counts, use NaiveBayesMultinomial."
                )
            return normalised(products)

    def _multiply(self, products: Floats, data: Instances) -> None:
        for j, estimate in zip(data.header.inputs, self.estimates, strict=True):
            table, places = estimate.table_for(data.column(j))
            if (weight := data.attributes[j].weight) != 1:
                table = table**weight
            multiply_dense(places, np.fmax(_FLOOR, table, order="C"), _FLOOR, products)

    def describe(self, header: Header) -> str:
        if self.bins:
            header = self.bins.apply(Instances(header, np.empty((0, len(header.names))))).header
        body = self._sentences(header) if self.old_layout else self._table(header)
        return "Naive Bayes Classifier" + body

    def _sentences(self, header: Header) -> str:
        text = ""
        for label, (name, share) in enumerate(
            zip(header.class_attribute.labels, self.shares(), strict=True)
        ):
            text += f"\n\nClass {name}: Prior probability = {fixed(share, 2, 4)}\n\n"
            for j, estimate in zip(header.inputs, self.estimates, strict=True):
                text += f"{header.names[j]}:  {estimate.sentence(label)}\n"
        return text

    def _table(self, header: Header) -> str:
        inputs = [header.attributes[j] for j in header.inputs]
        pairs = list(zip(inputs, self.estimates, strict=True))
        blocks = {attribute.name: estimate.rows(attribute) for attribute, estimate in pairs}
        labels = header.class_attribute.labels
        priors = [f"({fixed(share, 2)})" for share in self.shares()]
        cell = 1 + max(*map(len, [*labels, *priors]), *(e.width(a) for a, e in pairs))
        titles = [len(title) for rows in blocks.values() for title, _ in rows]
        titles += [len(label) + 2 for attribute in inputs for label in attribute.labels]
        first = 2 + max([12, *map(len, blocks), *titles])

        def line(title: str, cells: list[str] | tuple[str, ...]) -> str:
            return title.ljust(first) + "".join(text.rjust(cell) for text in cells) + "\n"

        text = "\n\n" + "Class".rjust(first + cell) + "\n" + line("Attribute", labels)
        text += line("", priors) + "=" * (first + cell * len(labels) + 1) + "\n"
        for name, rows in blocks.items():
            text += name + "\n"
            for title, cells in rows:
                text += f"  {title:{first}}{' '.join(c.rjust(cell - 1) for c in cells)}\n"
            text += "\n"
        return text


class NaiveBayes(Classifier, name="weka.classifiers.bayes.NaiveBayes"):
    """Apply Bayes' rule as if the attributes were independent within each class."""

    capabilities = Capabilities(date=False, weights=True, min_rows=0)

    use_kernel_estimator: bool = option(
        "-K", "Estimate numbers with kernels, not one normal curve.", default=False
    )
    use_supervised_discretization: bool = option(
        "-D", "Discretize numbers by the class.", default=False
    )
    display_model_in_old_format: bool = option(
        "-O", "Print the model class by class, which suits many classes.", default=False
    )

    def validate(self) -> None:
        if self.use_kernel_estimator and self.use_supervised_discretization:
            raise OptionError(f"{self.short_name()}: -K and -D exclude each other. Choose one.")

    def build(self, data: Instances) -> NaiveBayesModel:
        bins, inputs = None, data
        if self.use_supervised_discretization:
            bins, inputs = parse("supervised.attribute.Discretize", Filter).build(data)
        return NaiveBayesModel(
            prior=LabelCounts.empty(data.header.num_classes, 1),
            estimates=self._empty_estimates(inputs),
            bins=bins,
            old_layout=self.display_model_in_old_format,
        ).added(data)

    def _empty_estimates(self, data: Instances) -> tuple[AttributeEstimate, ...]:
        classes, inputs = data.header.num_classes, data.header.inputs
        no_sums, nothing = np.zeros((3, classes)), (np.empty(0),) * classes

        def empty(attribute: Attribute, precision: float) -> AttributeEstimate:
            if attribute.is_nominal:
                return LabelCounts.empty(len(attribute.labels), classes)
            if self.use_kernel_estimator:
                return KernelEstimate(max(precision, 1e-6), nothing, nothing)
            return NormalEstimate(precision, no_sums)

        with np.errstate(over="ignore", invalid="ignore"):  # `added` refuses such values.
            return tuple(map(empty, (data.attributes[j] for j in inputs), _precisions(data)))


def _precisions(data: Instances) -> list[float]:
    if isinstance(data.cells, SparseCells):
        return sparse_estimates.precisions(data)
    columns = ((data.attributes[j], data.column(j)) for j in data.header.inputs)
    return [0 if a.is_nominal else mean_gap(np.sort(x)) for a, x in columns]


class NaiveBayesUpdateable(
    NaiveBayes, Updateable, name="weka.classifiers.bayes.NaiveBayesUpdateable"
):
    """Naive Bayes that goes on learning. Started on no rows, it rounds numbers to 0.01."""

    def validate(self) -> None:
        if self.use_supervised_discretization:
            raise OptionError("NaiveBayesUpdateable cannot discretize row by row. Leave out -D.")

    def update(self, model: Model, data: Instances) -> NaiveBayesModel:
        assert isinstance(model, NaiveBayesModel)
        return model.added(data.labelled())
