"""Damage, healing and dice."""

from tracker.combat.orders.base import Order


class Hit(Order, tag="hit", frozen=True):
    who: tuple[int, ...]
    dice: str
    half: tuple[int, ...] = ()
    by: int = 0


class Heal(Order, tag="heal", frozen=True):
    who: tuple[int, ...]
    dice: str


class GiveTempHp(Order, tag="temp", frozen=True):
    who: tuple[int, ...]
    dice: str


class MakeAttacks(Order, tag="attack", frozen=True):
    who: tuple[int, ...]
    target: int


class ApplyAttacks(Order, tag="apply", frozen=True):
    pass


class RollDice(Order, tag="roll", frozen=True):
    dice: str
    who: int = 0
    purpose: str = "check"
    hand: str = ""


class CheckMorale(Order, tag="morale", frozen=True):
    who: tuple[int, ...]


class Strike(Order, tag="strike", frozen=True):
    hits: tuple[int, ...]
    step: int  # The head of the history when it was ordered, so that a second run sees the same log.


BlowOrder = Hit | Heal | GiveTempHp | MakeAttacks | ApplyAttacks | RollDice | CheckMorale | Strike
