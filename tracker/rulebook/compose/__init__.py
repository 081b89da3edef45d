"""Builds one rule set from several files: `extends`, `from`, and entries added in play."""
