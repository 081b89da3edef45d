"""Harm and healing."""

from typing import Literal

from tracker.combat.combatant import Condition, Wound
from tracker.combat.events.base import Change, Event
from tracker.rulebook.model import Status

Why = Literal["ended", "cured", "replaced", "spent", "overruled"]


class Damaged(Change, tag="damaged", frozen=True):
    amount: int
    hp: int
    temp_hp: int = 0
    excess: int = 0
    extra: int = 0  # The part of the amount that rules added.
    halved: bool = False
    by: int = 0


class Healed(Change, tag="healed", frozen=True):
    amount: int
    hp: int


class StatusChanged(Change, tag="status-changed", frozen=True):
    status: Status
    cause: str = ""


class WoundTaken(Change, tag="wound-taken", frozen=True):
    wound: Wound


class WoundChanged(Change, tag="wound-changed", frozen=True):
    wound: Wound
    again: bool = False  # Taken once more, rather than marked or counted down.
    added: int = 0  # The amount taken this time, which may be more than there was room for.


class WoundRemoved(Change, tag="wound-removed", frozen=True):
    key: int
    why: Why


class CounterChanged(Change, tag="counter-changed", frozen=True):
    counter: str
    value: int
    added: bool = False  # Changed by an amount, rather than set outright.


class ConditionGiven(Event, tag="condition-given", frozen=True):
    who: int
    condition: Condition


class ConditionTicked(Event, tag="condition-ticked", frozen=True):
    who: int
    name: str
    turns: int


class ConditionEnded(Event, tag="condition-ended", frozen=True):
    who: int
    name: str


class HitStruck(Event, tag="hit-struck", frozen=True):
    number: int
    who: int
