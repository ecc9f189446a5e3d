"""Filters that add, drop, weigh or reorder rows."""
