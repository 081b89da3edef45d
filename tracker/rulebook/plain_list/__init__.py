"""Reads a GM's plain wound table, from a blog, a PDF or a spreadsheet, as a rule set."""
