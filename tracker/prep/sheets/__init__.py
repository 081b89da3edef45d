"""Tables with a row for each combatant."""
