"""A length of game time, as the GM typed it."""

from typing import Literal

from tracker.combat.value import Value
from tracker.game_time import Unit


class Length(Value, frozen=True):
    dice: str  # A number or dice.
    unit: Unit | Literal["dungeon turn", "turn"] = "round"  # A plain "turn" could be either, so it is asked about.
