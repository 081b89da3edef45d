"""The values of a combatant's fields, as `pc`, `npc` and `set` take them."""

import re

from tracker import limits
from tracker.combat.entrant import Attack
from tracker.commands.words import Words
from tracker.text import clean_name

# Each number field, with the lowest that it can be.
NUMBER_FIELDS = {
    "init": -limits.NUMBER,
    "init-bonus": -limits.DICE,
    "attack-bonus": -limits.DICE,
    "level": 0,
    "save": 0,
}
_PLAIN_NUMBER = re.compile(r"-?\d{1,6}", re.ASCII)


def number_field(words: Words, field: str) -> int:
    return words.number(field, NUMBER_FIELDS[field])


def number_or_text(words: Words, field: str) -> int | str:
    """AC and morale stay as the GM gave them: 6, `6 [13]` or "as chain"."""
    text = words.text(field)
    if words.peek().startswith("["):
        text += f" {words.text(field)}"
    return int(text) if _PLAIN_NUMBER.fullmatch(text) else clean_name(text, field.upper() if field == "ac" else field)


def attack_routine(text: str) -> tuple[tuple[Attack, ...], int | None]:
    from tracker.prep.attacks import read_attacks  # Its patterns are slow to compile, so not at launch.

    return read_attacks(text)
