"""A class's pile counts, from a typed list or a spreadsheet, by the rules in docs/pooling.md.

`sources` and `typed` cut the input into cells, and `sheet` finds the heading. `columns` proposes
the column of counts, `entries` takes its cells, and `students` sets apart those that `labels` or
gaps cut off. `counting` counts the students, and says why not the rest.
"""
