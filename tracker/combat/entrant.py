"""Someone about to join the roster, as a command or a file describes them. Nothing is rolled yet."""

from typing import Literal

from msgspec import Struct

Kind = Literal["pc", "npc", "event"]

# Descending and ascending figures mirror each other about this: THAC0 19 [+0], AC 9 [10].
THAC0_AT_NO_BONUS = 19


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Base of what is stored in a save: immutable, and strict about fields that it does not know."""


class Attack(Value, frozen=True):
    damage: str
    name: str = ""
    count: int = 1


class Entrant(Value, frozen=True):
    name: str  # Empty when a stat block has none: the GM is asked.
    kind: Kind = "npc"
    count: str = "1"  # A number or dice.
    hp: tuple[str, ...] = ()  # Numbers or dice: one for all, or one each. Wins over `hd`.
    hd: str = ""
    init: int | None = None
    init_bonus: int = 0
    level: int = 1
    ac: int | str | None = None
    morale: int | str | None = None
    save: int | None = None  # What they need on a d20.
    attacks: tuple[Attack, ...] = ()  # One round's routine: all of them are rolled.
    attack_bonus: int | None = None  # Worked out from `hd` when missing.
    ally: bool = False
    hidden: bool = False
    table: str = ""
    note: str = ""
    stats: dict[str, int] = {}  # Abilities, `fighter` as 1, and the starting values of counters.
    current_hp: int | None = None  # For a PC whose sheet has them hurt.


# The fields that an entrant and a combatant have in common, and that joining the roster does not change.
FIGURES = (
    *("kind", "init", "init_bonus", "level", "hd", "ac", "morale", "save", "attacks", "attack_bonus"),
    *("hidden", "table", "note", "stats"),
)
