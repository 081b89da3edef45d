"""A terminal combat tracker for old-school role-playing games."""

__version__ = "2.0.0"
