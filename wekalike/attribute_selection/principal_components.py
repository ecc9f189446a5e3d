"""PrincipalComponents as an evaluator, which ranks new attributes in place of the old."""

from collections.abc import Iterable

import numpy as np

from wekalike.attribute_selection.base import AttributeEvaluator, Examination, SingleMerits
from wekalike.core import option
from wekalike.data import Floats, Instances
from wekalike.data.moments import sample_variances
from wekalike.filters.attribute.principal_components import (
    ComponentAnalysis,
    Components,
    Project,
    output_header,
)
from wekalike.filters.attribute.scaling import Rescale
from wekalike.javacompat import fixed


class ProjectBack(Project):
    """Rebuilds the numeric columns from the kept components alone."""

    scales: Floats
    means: Floats

    def inputs(self, data: Instances) -> Floats:
        centred = np.einsum("ik,jk->ij", super().inputs(data), self.components.vectors)
        return np.asarray(centred * self.scales + self.means)


class PrincipalComponents(
    ComponentAnalysis, AttributeEvaluator, name="weka.attributeSelection.PrincipalComponents"
):
    """Rank the uncorrelated blends of the attributes by their variance.

    A component's merit is the share of the variance that it and those before it leave uncovered.
    """

    unsupervised = True
    flag_order = ("-C", "-R", "-A", "-O")

    transform_back_to_original: bool = option(
        "-O", "Rebuild the attributes from the kept components, to remove noise.", default=False
    )

    def examine(self, data: Instances) -> Examination:
        components, matrix = self.analyse(data)
        names = components.names(self.maximum_attribute_names)
        text = self._report(components, matrix, names)
        if self.transform_back_to_original:
            back = self._way_back(components, data)
            merits = np.ones(len(back.output.attributes))
            return Examination(back.output, SingleMerits(merits), text, back)
        relation = f"{components.columns.relation}_principal components"
        header = output_header(relation, names, data.header)
        merits = 1 - components.shares()[1]
        return Examination(header, SingleMerits(merits), text, Project(components, header))

    def _way_back(self, components: Components, data: Instances) -> ProjectBack:
        relation = f"{data.header.relation}->PC->original space"
        header = output_header(relation, list(components.columns.names), data.header)
        *coding, centring = components.steps
        assert isinstance(centring.transform, Rescale)
        scales = np.ones(len(components.vectors))
        if not self.center_data:
            for step in coding:
                data = step.apply(data)
            scales = np.sqrt(sample_variances(data.values, np.ones(len(data))))
        return ProjectBack(components, header, scales, centring.transform.offsets)

    def _report(self, components: Components, matrix: Floats, names: list[str]) -> str:
        figures = np.column_stack([components.eigenvalues, *components.shares()]).tolist()
        loadings = zip(components.vectors.tolist(), components.columns.names, strict=True)
        return (
            "\tPrincipal Components Attribute Transformer\n\n"
            f"{'Covariance' if self.center_data else 'Correlation'} matrix\n"
            + _matrix_text(matrix)
            + "\n\neigenvalue\tproportion\tcumulative\n"
            + "".join(
                f"{_cells(row, 5, 9)}{name}\n" for row, name in zip(figures, names, strict=False)
            )
            + "\nEigenvectors\n"
            + "".join(f" V{k + 1}\t" for k in range(len(names)))
            + "\n"
            + "".join(f"{_cells(row, 4, 7)}{name}\n" for row, name in loadings)
            + (
                "\nPC space transformed back to original space.\n"
                "(Note: can't evaluate attributes in the original space)\n"
                if self.transform_back_to_original
                else ""
            )
        )


def _cells(values: Iterable[float], decimals: int, width: int) -> str:
    return "".join(f"{fixed(value, decimals, width)}\t" for value in values)


def _matrix_text(matrix: Floats) -> str:
    """A large matrix has few different texts, so each is made once."""
    near_half = np.abs(np.abs(matrix) * 100 % 1 - 0.5) < 1e-3
    shown = np.where(near_half | (np.abs(matrix) > 1e6), matrix, matrix.round(2))
    # By their bits, 0 and -0 differ.
    bits, places = np.unique(shown.ravel().view(np.int64), return_inverse=True)
    texts = np.array([f"{fixed(value, 2, 6)} " for value in bits.view(float)], dtype=object)
    return "".join(f"{''.join(row)}\n" for row in texts[places].reshape(matrix.shape))
