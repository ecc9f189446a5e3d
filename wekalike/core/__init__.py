"""The contracts that every scheme fulfils, option strings, and the registry."""

from wekalike.core.capabilities import Capabilities
from wekalike.core.classifier import Classifier, Fitted, Model, Updateable, WrapperModel
from wekalike.core.filter import Filter, FittedFilter, PassThrough, Sampler, Transform
from wekalike.core.formats import Loader, Saver
from wekalike.core.kind import Kind
from wekalike.core.options import nested, option
from wekalike.core.record import Record
from wekalike.core.scheme import Scheme, Seeded, parse

__all__ = [
    "Capabilities",
    "Classifier",
    "Filter",
    "Fitted",
    "FittedFilter",
    "Kind",
    "Loader",
    "Model",
    "PassThrough",
    "Record",
    "Sampler",
    "Saver",
    "Scheme",
    "Seeded",
    "Transform",
    "Updateable",
    "WrapperModel",
    "nested",
    "option",
    "parse",
]
