"""The compiled twins of `rules.py`. Importing any of them loads numba."""
