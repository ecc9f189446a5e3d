"""The figures of an evaluation's summary, which a model can keep without the rows behind them."""

from typing import Self

from wekalike.core import Record
from wekalike.evaluation.evaluation import Evaluation


class SummaryFigures(Record):
    """Weights of rows, and the measures over them. One that does not apply is None.

    Attributes:
        agreement: For a nominal class, the weights that are right and wrong, and kappa.
        errors: The mean absolute and the root mean squared error.
        relative_errors: Those two as percentages of the prior's.
        information: The K&B score, and the entropies under the prior and the scheme, in all.
        regions: The coverage and mean size of the likeliest classes, in percent.
    """

    total: float
    unclassified: float
    ignored: float
    errors: tuple[float, float] | None = None
    relative_errors: tuple[float, float] | None = None
    agreement: tuple[float, float, float] | None = None
    correlation: float | None = None
    total_cost: float | None = None
    information: tuple[float, float, float] | None = None
    regions: tuple[float, float] | None = None

    @classmethod
    def of(cls, e: Evaluation, *, information: bool = False, regions: bool = False) -> Self:
        """The last two kinds of figure take longer, so they are left out unless asked for."""
        if not e.total > 0:
            return cls(e.total, e.unclassified, e.ignored)
        errors = e.mean_absolute_error, e.root_mean_squared_error
        relative = e.relative_absolute_error, e.root_relative_squared_error
        shared = e.total, e.unclassified, e.ignored, errors, None if e.priors is None else relative
        has_shares = e.is_nominal or e.forecasts is not None
        return cls(
            *shared,
            agreement=(e.correct, e.incorrect, e.kappa) if e.is_nominal else None,
            correlation=None if e.is_nominal else e.correlation,
            total_cost=e.total_cost if e.is_nominal and e.costs is not None else None,
            information=e.information[:] if information and has_shares else None,
            regions=e.regions if regions and has_shares else None,
        )
