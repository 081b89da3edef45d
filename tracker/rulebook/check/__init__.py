"""Finds the mistakes in a rule set."""
