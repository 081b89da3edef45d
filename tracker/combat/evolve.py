"""The fold from events to state. It only assigns: it rolls nothing, and fires no rule."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant, Fate
from tracker.combat.state import Edition, Fight, Landed, Pending, State
from tracker.text import folded


class Inconsistent(Exception):
    """An event that cannot follow the state: the log was damaged."""


def replay(state: State, events: Sequence[ev.AnyEvent]) -> State:
    """The state after one record."""
    after = state
    try:
        for event in events:
            after = _asked(state, after, event) if isinstance(event, ev.Asked) else evolve(after, event)
    except LookupError as error:
        raise Inconsistent(f"it refers to something that is not there ({error})") from error
    return after


def evolve(state: State, event: ev.AnyEvent) -> State:
    """The state after one event. Many are only there to be read, and change nothing."""
    if event.hit > state.hits:
        state = replace(state, hits=event.hit, last_hit=ev.subject(event))
    for topic in (_turns, _harm, _roster, _dice, _campaign):
        if after := topic(state, event):
            return after
    return state


def _asked(before: State, state: State, event: ev.Asked) -> State:
    if event.order is not None:
        return replace(state, pending=Pending(event.question, event.order, event.replies, before))
    if before.pending is None:
        raise Inconsistent("it carries on from a question that is not open")
    replies = before.pending.replies + event.replies
    return replace(state, pending=replace(before.pending, question=event.question, replies=replies))


def _turns(state: State, event: ev.AnyEvent) -> State | None:
    match event:
        case ev.TurnBegan():
            state = _put(state, (_with_timers_running(state.combatants[who]) for who in event.who))
            return _in_fight(state, turn=event.who, passed=frozenset(), acted=_fight(state).acted.union(event.who))
        case ev.TurnEnded():
            return _out_of_turn(state, event.who)
        case ev.RoundBegan():
            return _in_fight(state, round=event.round, order=event.order, acted=frozenset(), morale_due=())
        case ev.TurnLost():
            return _in_fight(_change(state, event.who, surprised=False), passed=_fight(state).passed | {event.who})
        case ev.TurnHeld():
            return _in_fight(_out_of_turn(state, event.who), holding=_fight(state).holding + event.who)
        case ev.TurnResumed():
            return _in_fight(_out_of_turn(state, event.who), turn=_fight(state).turn + event.who)
        case ev.TurnMissed():
            return _in_fight(state, acted=_fight(state).acted.union(event.who))
    return None


def _harm(state: State, event: ev.AnyEvent) -> State | None:
    match event:
        case ev.Damaged():
            return replace(_change(state, event.who, hp=event.hp, temp_hp=event.temp_hp), last_hit=event.who)
        case ev.Healed():
            return _change(state, event.who, hp=event.hp)
        case ev.StatusChanged(status="up" | "down"):
            return _change(state, event.who, status=event.status, fate=None, buried=False)
        case ev.StatusChanged():
            fight = state.fight or Fight("")
            fate = Fate(event.cause, state.session, state.day, fight.title, fight.round)
            return _change(state, event.who, status=event.status, fate=fate, owed=())
        case ev.WoundTaken():
            wounds = sorted((*state.combatants[event.who].wounds, event.wound), key=lambda wound: wound.key)
            return replace(_change(state, event.who, wounds=tuple(wounds)), serial=max(state.serial, event.wound.key))
        case ev.WoundChanged(wound=new):
            changed = (new if old.key == new.key else old for old in state.combatants[event.who].wounds)
            return _change(state, event.who, wounds=tuple(changed))
        case ev.WoundRemoved():
            kept = (wound for wound in state.combatants[event.who].wounds if wound.key != event.key)
            return _change(state, event.who, wounds=tuple(kept))
        case ev.CounterChanged():
            counters = state.combatants[event.who].counters | {event.counter: event.value}
            return _change(state, event.who, counters=counters)
        case ev.ConditionGiven():
            others = (old for old in state.combatants[event.who].conditions if old.name != event.condition.name)
            return _change(state, event.who, conditions=(*others, event.condition))
        case ev.ConditionTicked():
            conditions = state.combatants[event.who].conditions
            ticked = (replace(old, turns=event.turns) if old.name == event.name else old for old in conditions)
            return _change(state, event.who, conditions=tuple(ticked))
        case ev.ConditionEnded():
            others = (old for old in state.combatants[event.who].conditions if old.name != event.name)
            return _change(state, event.who, conditions=tuple(others))
    return None


def _roster(state: State, event: ev.AnyEvent) -> State | None:
    match event:
        case ev.Edited():
            return replace(_change(state, event.who, **event.given), serial=max(state.serial, event.group or 0))
        case ev.Joined(combatant=new):
            serial = max(state.serial, new.id, new.group, *(wound.key for wound in new.wounds))
            return replace(_put(state, [new]), numbers=_highest_numbers(state.numbers, [new]), serial=serial)
        case ev.Removed():
            remaining = dict(state.combatants)
            del remaining[event.who]
            landed = tuple(each for each in state.landed if each.target != event.who)
            state = replace(state, combatants=remaining, landed=landed)
            return _out_of_turn(state, (event.who,)) if state.fight else state
        case ev.Buried():
            return _change(state, event.who, buried=True, tag="")
        case ev.EncounterNamed():
            return replace(state, encounter=event.title)
    return None


def _dice(state: State, event: ev.AnyEvent) -> State | None:
    match event:
        case ev.Resumed():
            return replace(state, pending=None)
        case ev.EntryTaken(used_up=True):
            return _using(state, event.table, (*state.used.get(event.table, ()), event.number))
        case ev.EntriesFreed():
            return _using(state, event.table, _without(state.used.get(event.table, ()), event.numbers))
        case ev.EntriesRenumbered():
            return _using(state, event.table, event.used)
        case ev.PickOwed():
            return _change(state, event.who, owed=(*state.combatants[event.who].owed, event.owed))
        case ev.PickSettled():
            owed = state.combatants[event.who].owed
            return _change(state, event.who, owed=owed[: event.index] + owed[event.index + 1 :])
        case ev.Attacked() if event.check.success:
            return replace(state, landed=(*state.landed, Landed(event.check.who, event.target, event.damage)))
        case ev.AttacksClosed():
            return replace(state, landed=())
        case ev.MoraleDue():
            reminded = (*_fight(state).reminded, f"{event.side} {event.reason}")
            due = dict.fromkeys((*_fight(state).morale_due, event.side))
            return _in_fight(state, reminded=reminded, morale_due=tuple(due))
        case ev.MoraleRolled() if state.fight:
            rolled_for = state.combatants[event.who[0]].side
            return _in_fight(state, morale_due=tuple(side for side in state.fight.morale_due if side != rolled_for))
    return None


def _campaign(state: State, event: ev.AnyEvent) -> State | None:
    match event:
        case ev.FightBegan():
            return replace(state, fight=Fight(event.title), fights=state.fights + 1, encounter="")
        case ev.FightEnded():
            staying = (state.combatants[who] for who in _without(state.combatants, event.leaving))
            roster = {who.id: replace(who, init=None, surprised=False) for who in staying}
            numbers = _highest_numbers({}, (who for who in roster.values() if not who.buried))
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


def _change(state: State, who: int, **fields: Any) -> State:
    return _put(state, [replace(state.combatants[who], **fields)])


def _put(state: State, changed: Iterable[Combatant]) -> State:
    return replace(state, combatants=state.combatants | {each.id: each for each in changed})


def _fight(state: State) -> Fight:
    if state.fight is None:
        raise Inconsistent("it belongs to a fight, and none is under way")
    return state.fight


def _in_fight(state: State, **fields: Any) -> State:
    return replace(state, fight=replace(_fight(state), **fields))


def _out_of_turn(state: State, who: tuple[int, ...]) -> State:
    fight = _fight(state)
    return _in_fight(state, turn=_without(fight.turn, who), holding=_without(fight.holding, who))


def _using(state: State, table: str, numbers: tuple[int, ...]) -> State:
    return replace(state, used=state.used | {table: numbers})


def _without(numbers: Iterable[int], taken: Iterable[int]) -> tuple[int, ...]:
    leaving = set(taken)
    return tuple(each for each in numbers if each not in leaving)


def _highest_numbers(numbers: dict[str, int], combatants: Iterable[Combatant]) -> dict[str, int]:
    highest = dict(numbers)
    for who in combatants:
        if who.number > highest.get(stem := folded(who.stem), 0):
            highest[stem] = who.number
    return highest


def _with_timers_running(who: Combatant) -> Combatant:
    if not who.wounds and not who.conditions:
        return who
    return replace(
        who,
        wounds=tuple(replace(wound, fresh=False) for wound in who.wounds),
        conditions=tuple(replace(condition, fresh=False) for condition in who.conditions),
    )
