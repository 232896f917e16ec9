"""A class that is running: its record, and the server that its projector and phones ask."""
