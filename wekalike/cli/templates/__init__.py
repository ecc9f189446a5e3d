"""The files that `wekalike new-plugin` fills in."""
