from wekalike.java_models.objects import JavaObject as JavaObject
from wekalike.java_models.readers import JavaReader as JavaReader
from wekalike.java_models.readers import read_classifier as read_classifier
from wekalike.java_models.readers import read_filter as read_filter
from wekalike.java_models.readers import read_scheme as read_scheme
from wekalike.java_models.rows import read_instances as read_instances
