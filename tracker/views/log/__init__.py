"""Events as sentences: one file for each family of events."""
