"""A class's pile counts, from a typed list or from the cells of a spreadsheet.

`sheet` cuts the input into cells. `columns` finds the heading row and the columns of counts, or
asks. `rows` decides which rows belong to the class, and `counting` counts those. They go by
structure and arithmetic, and turn to `words` where those leave a tie.
"""
