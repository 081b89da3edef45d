"""The base of everything that is stored in a save."""

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, and strict about fields that it does not know."""
