from wekalike.filters.attribute.discretize import Discretize as Discretize
