"""Turns and time."""

from tracker.combat.events.base import Event
from tracker.combat.state import TurnOrder


class FightBegan(Event, tag="fight-began", frozen=True):
    title: str


class RoundBegan(Event, tag="round-began", frozen=True):
    round: int
    order: TurnOrder = "individual"


class TurnBegan(Event, tag="turn-began", frozen=True):
    who: tuple[int, ...]


class TurnLost(Event, tag="turn-lost", frozen=True):
    who: int
    reason: str


class TurnEnded(Event, tag="turn-ended", frozen=True):
    who: tuple[int, ...]


class TurnHeld(Event, tag="turn-held", frozen=True):
    who: tuple[int, ...]


class TurnResumed(Event, tag="turn-resumed", frozen=True):
    who: tuple[int, ...]


class TurnMissed(Event, tag="turn-missed", frozen=True):
    """They arrived after their place in this round."""

    who: tuple[int, ...]


class FightEnded(Event, tag="fight-ended", frozen=True):
    leaving: tuple[int, ...] = ()


class Rested(Event, tag="rested", frozen=True):
    day: int


class SessionBegan(Event, tag="session-began", frozen=True):
    number: int
