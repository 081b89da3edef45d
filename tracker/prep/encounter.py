"""The combatants, title and notes that were read from a file or a paste."""

from msgspec import Struct

from tracker.combat.entrant import Entrant


class Encounter(Struct, frozen=True):
    entrants: tuple[Entrant, ...]
    title: str = ""
    notes: str = ""
    rules: str = ""  # TOML: the file's own tables and wounds, not yet checked against a rule set.
