"""The players that need no solver. docs/maintainers/janine.md explains their methods.

`index_cards` and `functions` are plain Python. `built_in` prepares the kernels, and loads numba.
"""
