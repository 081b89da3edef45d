"""What all events have in common."""

from tracker.combat.value import Value


class Event(Value, tag_field="event", kw_only=True, frozen=True):
    hit: int = 0  # The number of the hit that it is part of.


class _Traceable(Event, kw_only=True, frozen=True):
    """Holds `due_to` for `Change`, since one struct cannot mix keyword-only fields with others."""

    due_to: tuple[int, ...] = ()  # The earlier hits whose wound caused this change.


class Change(_Traceable, frozen=True):
    """What rules can do to a combatant, and so what striking a hit from the log takes back."""

    who: int

    @property
    def causes(self) -> tuple[int, ...]:
        """The hits without which this change would not have happened."""
        return (self.hit,) if self.hit else self.due_to


def subject(event: Event) -> int:
    """The one combatant that an event is about, or 0."""
    who = getattr(event, "who", 0)
    return who if isinstance(who, int) else 0
