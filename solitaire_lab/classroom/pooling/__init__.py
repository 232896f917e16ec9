"""A class's results, read from a sheet and set beside the long run."""
