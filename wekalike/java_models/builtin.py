"""All the built-in readers."""

from wekalike.java_models import (
    bayes,
    c45,
    clusterers,
    ensembles,
    filters,
    lazy,
    linear,
    machines,
    model_trees,
    rules,
    tables,
    trees,
    wrappers,
)

READERS = [
    *bayes.READERS,
    *c45.READERS,
    *clusterers.READERS,
    *ensembles.READERS,
    *filters.READERS,
    *lazy.READERS,
    *linear.READERS,
    *machines.READERS,
    *model_trees.READERS,
    *rules.READERS,
    *tables.READERS,
    *trees.READERS,
    *wrappers.READERS,
]
