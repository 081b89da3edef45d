"""What a character sheet or a stat block says of someone. Play does not change these; only the GM or a rule does."""

from typing import Any, Literal

from tracker.combat.value import Value

Kind = Literal["pc", "npc", "event"]

# Descending and ascending figures mirror each other about this: THAC0 19 [+0], AC 9 [10].
THAC0_AT_NO_BONUS = 19


class Attack(Value, frozen=True):
    damage: str
    name: str = ""
    count: int = 1


class Figures(Value, kw_only=True, frozen=True):
    """Shared by `Entrant` and `Combatant`. Each has a row in `tracker/fields/table.py`."""

    init: int | None = None
    init_bonus: int = 0
    level: int = 1
    character_class: str = ""
    hd: str = ""
    ac: int | str | None = None
    morale: int | str | None = None
    save: int | None = None  # What they need on a d20.
    attacks: tuple[Attack, ...] = ()  # One round's routine.
    attack_bonus: int | None = None  # Worked out from `hd` when missing.
    hidden: bool = False
    table: str = ""  # "pc", or the id of their own critical table.
    note: str = ""
    stats: dict[str, int] = {}  # Abilities, `fighter` as 1, and the starting values of counters.


def figures_of(who: Figures) -> dict[str, Any]:
    return {name: getattr(who, name) for name in Figures.__struct_fields__}
