"""State, events and the fold between them. Pure: no files, clock or randomness."""
