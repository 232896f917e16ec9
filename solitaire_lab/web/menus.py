"""What the explorer offers, in a notebook and on the site alike."""

RIFFLES = (*range(1, 11), 12, 15)
DISTANCES = ((1,), (2,), (3,), (1, 2), (1, 3), (2, 3))
ADDITIONS = {"Add 1 game": 1, "Add 100": 100, "Add 10,000": 10_000, "Add a million": 1_000_000}
