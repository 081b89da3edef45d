"""Replaying the first release's conditions as the wounds that they now are."""

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant, Format1Condition, Wound
from tracker.combat.evolve.updates import with_combatants, with_fields
from tracker.combat.state import State
from tracker.text import folded, slug

_BELOW_ALL_KEYS = -(10**9)  # The log's own wounds have the positive keys, and wounds are listed by key.


def after(state: State, event: ev.AnyEvent) -> State | None:
    match event:
        case ev.ConditionGiven():
            return with_combatants(state, [_given(state, state.combatants[event.who], event.condition)])
        case ev.ConditionTicked():
            carried = state.combatants[event.who].carried
            ticked = (replace(old, left=event.turns) if old.condition == event.name else old for old in carried)
            return with_fields(state, event.who, carried=tuple(ticked))
        case ev.ConditionEnded():
            others = (old for old in state.combatants[event.who].carried if old.condition != event.name)
            return with_fields(state, event.who, carried=tuple(others))
    return None


def upgraded(state: State, who: Combatant) -> Combatant:
    """Someone who joined from another save, with their conditions."""
    for condition in who.format_1_conditions:
        who = _given(state, replace(who, format_1_conditions=()), condition)
    return who


def _given(state: State, who: Combatant, condition: Format1Condition) -> Combatant:
    key = max([_BELOW_ALL_KEYS, *(each.key for each in who.carried if each.key < 0)]) + 1
    word, unit = slug(condition.name) or folded(condition.name), None if condition.turns is None else "round"
    new = Wound(key, word, state.edition, left=condition.turns, fresh=condition.fresh, condition=condition.name)
    others = (old for old in who.carried if old.condition != condition.name)
    return replace(who, carried=(*others, replace(new, unit=unit)))
