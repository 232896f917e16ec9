"""The players that need no solver. docs/janine.md explains their methods and their words.

`index_cards` and `functions` are plain Python. `built_in` prepares the kernels, and loads numba.
"""
