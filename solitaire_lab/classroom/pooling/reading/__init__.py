"""A class's pile counts, from a typed list or a spreadsheet, by the rules in docs/pooling.md.

`sources` and `typed` cut the input into cells, and `sheet` finds the heading. `columns` proposes
the column of counts and `entries` the students. `counting` counts them, and says why not the rest.
"""
