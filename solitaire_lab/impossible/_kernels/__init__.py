"""The compiled twins of `rules.py`. Importing any of them loads numba.

`vector` plays the named matches, many games at once. `general` plays anything, one game at a time.
`five_to_two` builds decks, and plays none.
"""
