"""Weka's expression language, and the filters that use it. No text ever reaches `eval`."""
