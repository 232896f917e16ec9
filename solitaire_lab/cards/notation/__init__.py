"""Reading and writing decks, behind `Deck.parse`, `Deck.read`, `deck.to_text` and `deck.write`.

A text is read in every way that it could be meant: each sheet (`_tables`), layout
(`layouts`, `records`) and notation (`vocabulary`) gives one reading (`reading`). `verdict` accepts
a deck only if all the readings that fit agree on it.
"""
