"""Comparisons as tables: ours in each format, and Weka's result matrices."""
