"""A class's pile counts, from a typed list or from the cells of a spreadsheet.

`sources` and `typed` cut the input into rows of cells. `sheet` finds the heading, `choosing` the
counts among the `columns`, and `rows` the class among the `entries`. `counting` counts those, and
says why not the rest. They go by structure and arithmetic; the words in `cells` break ties.
"""
