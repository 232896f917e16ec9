"""A class's pile counts, from a typed list or from the cells of a spreadsheet.

The steps, in order:

- `sheet` cuts the input into cells;
- `layout` finds the heading row, and tells a list from a table;
- `columns` finds the counts in a table, or asks;
- `entries` takes each cell that could be a count;
- `rows` sets apart those that are not of the class, by weighing the signs;
- `counting` counts the rest, and says why of each one that it does not.

They go by structure and arithmetic, and turn to `words` where those leave a tie.
"""
