"""wekalike's schemes as scikit-learn estimators."""

from wekalike._imports import require

require("sklearn", "sklearn")

from wekalike.interop.sklearn.filters import WekaFilter  # noqa: E402
from wekalike.interop.sklearn.predictors import WekaClassifier, WekaRegressor  # noqa: E402

__all__ = ["WekaClassifier", "WekaFilter", "WekaRegressor"]
