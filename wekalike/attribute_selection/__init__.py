"""Choosing attributes."""
