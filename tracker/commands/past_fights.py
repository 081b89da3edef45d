"""Finding a past fight in the log. The state keeps no foes of its own once they have left the list."""

from tracker.combat import events as ev
from tracker.combat.evolve import evolve
from tracker.combat.state import State
from tracker.engine.history import History, moments
from tracker.refusal import Refusal


def as_it_began(past: History, number: int) -> State:
    moment = _moment(past, ev.FightBegan, number - 1)
    if moment is None:
        raise Refusal(f"There is no fight {number}.")
    return evolve(*moment)


def as_it_ended(past: History, number: int) -> State | None:
    """Just before its foes left the list. None if it has not ended."""
    moment = _moment(past, ev.FightEnded, number)
    return moment and moment[0]


def _moment(past: History, kind: type[ev.Event], fights_before: int) -> tuple[State, ev.AnyEvent] | None:
    for step in past.backwards():
        if any(isinstance(event, kind) for event in step.events):
            before = past.state_at(step.base)
            if before.fights == fights_before:
                return next(moment for moment in moments(before, step.events) if isinstance(moment[1], kind))
    return None
