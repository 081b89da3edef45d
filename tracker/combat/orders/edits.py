"""Changing a combatant by hand, and notes."""

from tracker.combat.figures import Attack
from tracker.combat.orders.base import Order


class Set(Order, tag="set", frozen=True):
    who: tuple[int, ...]
    field: str
    value: int | str | bool


class Arm(Order, tag="arm", frozen=True):
    who: tuple[int, ...]
    attacks: tuple[Attack, ...]
    bonus: int | None = None


class Revive(Order, tag="revive", frozen=True):
    who: int
    hp: int = 1


class Note(Order, tag="note", frozen=True):
    text: str


EditOrder = Set | Arm | Revive | Note
