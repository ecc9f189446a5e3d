"""What the classifiers share that were in Weka 3.6 and are packages now."""

from wekalike.core import Classifier, option


class AddOn(Classifier):
    """Takes the `-D` that option strings from Weka 3.6 may carry."""

    old_debug: bool = option("-D", "Accepted as in Weka 3.6; no effect.", default=False)
