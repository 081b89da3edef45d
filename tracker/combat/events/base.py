"""What all events have in common."""

from tracker.combat.entrant import Value


class Event(Value, tag_field="event", kw_only=True, frozen=True):
    hit: int = 0  # The number of the hit that it is part of.


class _Traceable(Event, kw_only=True, frozen=True):
    due_to: int = 0  # The earlier hit whose wound brought it about.


class Change(_Traceable, frozen=True):
    """What rules can do to a combatant, and so what striking a hit from the log takes back."""

    who: int


def subject(event: Event) -> int:
    """The one combatant that an event is about, or 0."""
    who = getattr(event, "who", 0)
    return who if isinstance(who, int) else 0
