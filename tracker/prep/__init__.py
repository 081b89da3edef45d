"""Encounter files, spreadsheets, stat blocks and the bestiary."""
