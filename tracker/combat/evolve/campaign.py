"""The state after an event about fights, rests, game sessions and rules."""

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat.evolve.updates import (
    highest_numbers,
    without,
)
from tracker.combat.state import Edition, Fight, State


def after(state: State, event: ev.AnyEvent) -> State | None:
    match event:
        case ev.FightBegan():
            return replace(state, fight=Fight(event.title), fights=state.fights + 1, encounter="")
        case ev.FightEnded():
            staying = (state.combatants[who] for who in without(state.combatants, event.leaving))
            roster = {who.id: replace(who, init=None, surprised=False) for who in staying}
            numbers = highest_numbers({}, (who for who in roster.values() if not who.buried))
            return replace(state, combatants=roster, fight=None, numbers=numbers, landed=())
        case ev.Rested():
            return replace(state, day=event.day)
        case ev.SessionBegan():
            return replace(state, session=event.number, used={})
        case ev.OptionSet():
            return replace(state, options=state.options | {event.name: event.value})
        case ev.RulesAdopted():
            editions = (*state.editions, Edition(event.source))
            return replace(state, editions=editions, edition=len(state.editions), added=())
        case ev.RulesKept():
            return replace(state, editions=(*state.editions, event.edition))
        case ev.EntryAdded():
            editions = (*state.editions, Edition(event.source, base=state.edition))
            return replace(state, editions=editions, edition=len(state.editions), added=(*state.added, event.entry))
    return None
