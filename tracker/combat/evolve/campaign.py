"""The state after an event about fights, rests, game sessions and rules."""

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant
from tracker.combat.evolve.updates import (
    with_combatants,
    with_fight,
    without_combatants,
)
from tracker.combat.state import Edition, Fight, State
from tracker.game_time import DAY


def after(state: State, event: ev.AnyEvent) -> State | None:
    match event:
        case ev.FightBegan():
            return replace(state, fight=Fight(event.title), fights=state.fights + 1, encounter="")
        case ev.FightEnded():
            state = replace(without_combatants(state, event.leaving), fight=None)
            return with_combatants(
                state, (replace(who, init=None, surprised=False) for who in state.combatants.values())
            )
        case ev.Rested():
            return replace(state, day=event.day, time=0)
        case ev.TimePassed():
            return _later(state, event)
        case ev.XpAwarded():
            listed = (state.combatants[award.who] for award in event.awards if award.who in state.combatants)
            return with_combatants(state, (replace(who, xp_awarded=True) for who in listed))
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


def _later(state: State, event: ev.TimePassed) -> State:
    timed = (who for who in state.combatants.values() if who.carried and who.absence != "away")
    state = with_combatants(state, (aged(who, event) for who in timed))
    if state.fight:
        state = with_fight(state, seconds=state.fight.seconds + event.seconds)
    if event.overnight:
        return state
    days, time = divmod(state.time + event.seconds, DAY)
    return replace(state, day=state.day + days, time=time)


def aged(who: Combatant, event: ev.TimePassed) -> Combatant:
    """A length in days stands still overnight, because the rest itself counts one of them."""
    carried = (
        each
        if each.seconds is None or (event.overnight and each.left)
        else replace(each, seconds=max(0, each.seconds - event.seconds))
        for each in who.carried
    )
    return replace(who, carried=tuple(carried))
