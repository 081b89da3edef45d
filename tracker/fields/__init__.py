"""A combatant's fields, and how the text of each is read."""
