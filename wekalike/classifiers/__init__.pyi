from wekalike.classifiers.rules.zero_r import ZeroR as ZeroR
