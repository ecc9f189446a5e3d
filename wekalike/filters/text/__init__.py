"""Turning text into word counts."""
