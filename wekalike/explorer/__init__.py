"""Weka's Explorer and Experimenter in a browser. It holds no learning logic: it starts runs."""
