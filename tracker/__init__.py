"""A terminal combat tracker for old-school role-playing games."""

__version__ = "1.0.0"
