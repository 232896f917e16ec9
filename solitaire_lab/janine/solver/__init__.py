"""Best play, computed over every case."""
