"""States as keys, so that branches which reach the same state can be merged."""

import msgspec

from tracker.combat.state import State

_ENCODER = msgspec.msgpack.Encoder(order="deterministic")


class Moment:
    """A state. It equals another from the same origin when a hit has changed the same things in both."""

    def __init__(self, state: State, origin: State) -> None:
        self.state = state
        changed = [who for who in state.combatants.values() if who is not origin.combatants.get(who.id)]
        self._key = _ENCODER.encode((changed, state.used))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Moment) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)
