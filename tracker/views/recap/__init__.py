"""The campaign as a story in Markdown."""
