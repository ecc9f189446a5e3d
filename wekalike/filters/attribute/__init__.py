"""Filters that change attributes."""
