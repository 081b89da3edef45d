"""The state after an event about damage, healing, wounds and conditions."""

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat.combatant import Fate
from tracker.combat.evolve.updates import (
    with_fields,
)
from tracker.combat.state import Fight, State


def after(state: State, event: ev.AnyEvent) -> State | None:
    match event:
        case ev.Damaged():
            return replace(with_fields(state, event.who, hp=event.hp, temp_hp=event.temp_hp), last_hit=event.who)
        case ev.Healed():
            return with_fields(state, event.who, hp=event.hp)
        case ev.StatusChanged(status="up" | "down"):
            return with_fields(state, event.who, status=event.status, fate=None, buried=False)
        case ev.StatusChanged():
            fight = state.fight or Fight("")
            fate = Fate(event.cause, state.session, state.day, fight.title, fight.round)
            return with_fields(state, event.who, status=event.status, fate=fate, owed=())
        case ev.WoundTaken():
            wounds = sorted((*state.combatants[event.who].wounds, event.wound), key=lambda wound: wound.key)
            return replace(
                with_fields(state, event.who, wounds=tuple(wounds)), serial=max(state.serial, event.wound.key)
            )
        case ev.WoundChanged(wound=new):
            changed = (new if old.key == new.key else old for old in state.combatants[event.who].wounds)
            return with_fields(state, event.who, wounds=tuple(changed))
        case ev.WoundRemoved():
            kept = (wound for wound in state.combatants[event.who].wounds if wound.key != event.key)
            return with_fields(state, event.who, wounds=tuple(kept))
        case ev.CounterChanged():
            counters = state.combatants[event.who].counters | {event.counter: event.value}
            return with_fields(state, event.who, counters=counters)
        case ev.ConditionGiven():
            others = (old for old in state.combatants[event.who].conditions if old.name != event.condition.name)
            return with_fields(state, event.who, conditions=(*others, event.condition))
        case ev.ConditionTicked():
            conditions = state.combatants[event.who].conditions
            ticked = (replace(old, turns=event.turns) if old.name == event.name else old for old in conditions)
            return with_fields(state, event.who, conditions=tuple(ticked))
        case ev.ConditionEnded():
            others = (old for old in state.combatants[event.who].conditions if old.name != event.name)
            return with_fields(state, event.who, conditions=tuple(others))
    return None
