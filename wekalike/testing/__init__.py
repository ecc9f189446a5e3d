"""Checks that any scheme should pass."""
