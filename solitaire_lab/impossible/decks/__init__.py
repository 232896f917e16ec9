"""Decks chosen rather than shuffled: designs, searches, exact counts and the best swap."""
