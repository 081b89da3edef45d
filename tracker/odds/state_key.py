"""A state as a dictionary key, so that branches which reach the same state can be merged."""

import msgspec

from tracker.combat.state import State

_ENCODER = msgspec.msgpack.Encoder(order="deterministic")


class StateKey:
    """Two keys are equal when their states differ from `origin` in the same way."""

    def __init__(self, state: State, origin: State) -> None:
        self.state = state
        changed = [who for who in state.combatants.values() if who is not origin.combatants.get(who.id)]
        self._key = _ENCODER.encode((changed, state.used))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StateKey) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)
