"""The printed kit: worksheets of numbered deals, the rules and the answer key."""
