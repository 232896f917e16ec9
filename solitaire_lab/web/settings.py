"""What a stored widget tells the site builder, which puts a live app in its place.

A widget's output has an entry of type `MIME`: its `kind`, and the `Settings` that types.d.ts
describes. Seeds and game numbers are text, because JavaScript rounds numbers above 2**53.
"""

MIME = "application/vnd.solitaire-lab+json"
