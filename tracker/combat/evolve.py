"""The fold from events to state. It only assigns: it rolls nothing, and fires no rule."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant, Fate
from tracker.combat.state import Edition, Fight, Landed, Pending, State
from tracker.text import folded

_E = TypeVar("_E", bound=ev.Event)
_Effect = Callable[[State, _E], State]
_EFFECTS: dict[type[ev.Event], _Effect[Any]] = {}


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
    effect = _EFFECTS.get(type(event))
    return effect(state, event) if effect else state


def _asked(before: State, state: State, event: ev.Asked) -> State:
    if event.order is not None:
        return replace(state, pending=Pending(event.question, event.order, event.replies, before))
    if before.pending is None:
        raise Inconsistent("it carries on from a question that is not open")
    replies = before.pending.replies + event.replies
    return replace(state, pending=replace(before.pending, question=event.question, replies=replies))


def _on(kind: type[_E]) -> Callable[[_Effect[_E]], _Effect[_E]]:
    def register(effect: _Effect[_E]) -> _Effect[_E]:
        _EFFECTS[kind] = effect
        return effect

    return register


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


def _without(ids: tuple[int, ...], taken: Iterable[int]) -> tuple[int, ...]:
    leaving = set(taken)
    return tuple(each for each in ids if each not in leaving)


# The roster


@_on(ev.Joined)
def _joined(state: State, event: ev.Joined) -> State:
    new = event.combatant
    stem = folded(new.stem)
    numbers = state.numbers | {stem: new.number} if new.number > state.numbers.get(stem, 0) else state.numbers
    serial = max(state.serial, new.id, new.group, *(wound.key for wound in new.wounds))
    return replace(_put(state, [new]), numbers=numbers, serial=serial)


@_on(ev.Removed)
def _removed(state: State, event: ev.Removed) -> State:
    remaining = dict(state.combatants)
    del remaining[event.who]
    landed = tuple(each for each in state.landed if each.target != event.who)
    state = replace(state, combatants=remaining, landed=landed)
    return _turn_ended(state, ev.TurnEnded((event.who,))) if state.fight else state


@_on(ev.Buried)
def _buried(state: State, event: ev.Buried) -> State:
    return _change(state, event.who, buried=True, tag="")


@_on(ev.Edited)
def _edited(state: State, event: ev.Edited) -> State:
    fields = {name: value for name, value in asdict(event).items() if value is not None and name not in ("who", "hit")}
    return replace(_change(state, event.who, **fields), serial=max(state.serial, event.group or 0))


@_on(ev.EncounterNamed)
def _encounter_named(state: State, event: ev.EncounterNamed) -> State:
    return replace(state, encounter=event.title)


# Harm and healing


@_on(ev.Damaged)
def _damaged(state: State, event: ev.Damaged) -> State:
    return replace(_change(state, event.who, hp=event.hp, temp_hp=event.temp_hp), last_hit=event.who)


@_on(ev.Healed)
def _healed(state: State, event: ev.Healed) -> State:
    return _change(state, event.who, hp=event.hp)


@_on(ev.StatusChanged)
def _status_changed(state: State, event: ev.StatusChanged) -> State:
    if event.status in ("up", "down"):
        return _change(state, event.who, status=event.status, fate=None, buried=False)
    fight = state.fight or Fight("")
    fate = Fate(event.cause, state.session, state.day, fight.title, fight.round)
    return _change(state, event.who, status=event.status, fate=fate, owed=())


@_on(ev.WoundTaken)
def _wound_taken(state: State, event: ev.WoundTaken) -> State:
    wounds = sorted((*state.combatants[event.who].wounds, event.wound), key=lambda wound: wound.key)
    return replace(_change(state, event.who, wounds=tuple(wounds)), serial=max(state.serial, event.wound.key))


@_on(ev.WoundChanged)
def _wound_changed(state: State, event: ev.WoundChanged) -> State:
    wounds = state.combatants[event.who].wounds
    return _change(state, event.who, wounds=tuple(event.wound if old.key == event.wound.key else old for old in wounds))


@_on(ev.WoundRemoved)
def _wound_removed(state: State, event: ev.WoundRemoved) -> State:
    wounds = state.combatants[event.who].wounds
    return _change(state, event.who, wounds=tuple(wound for wound in wounds if wound.key != event.key))


@_on(ev.CounterChanged)
def _counter_changed(state: State, event: ev.CounterChanged) -> State:
    return _change(state, event.who, counters=state.combatants[event.who].counters | {event.counter: event.value})


@_on(ev.ConditionGiven)
def _condition_given(state: State, event: ev.ConditionGiven) -> State:
    others = (old for old in state.combatants[event.who].conditions if old.name != event.condition.name)
    return _change(state, event.who, conditions=(*others, event.condition))


@_on(ev.ConditionTicked)
def _condition_ticked(state: State, event: ev.ConditionTicked) -> State:
    conditions = state.combatants[event.who].conditions
    ticked = (replace(old, turns=event.turns) if old.name == event.name else old for old in conditions)
    return _change(state, event.who, conditions=tuple(ticked))


@_on(ev.ConditionEnded)
def _condition_ended(state: State, event: ev.ConditionEnded) -> State:
    conditions = state.combatants[event.who].conditions
    return _change(state, event.who, conditions=tuple(old for old in conditions if old.name != event.name))


# Tables, dice and questions


@_on(ev.EntryTaken)
def _entry_taken(state: State, event: ev.EntryTaken) -> State:
    if not event.used_up:
        return state
    return replace(state, used=state.used | {event.table: (*state.used.get(event.table, ()), event.number)})


@_on(ev.EntriesFreed)
def _entries_freed(state: State, event: ev.EntriesFreed) -> State:
    return replace(state, used=state.used | {event.table: _without(state.used.get(event.table, ()), event.numbers)})


@_on(ev.EntriesRenumbered)
def _entries_renumbered(state: State, event: ev.EntriesRenumbered) -> State:
    return replace(state, used=state.used | {event.table: event.used})


@_on(ev.PickOwed)
def _pick_owed(state: State, event: ev.PickOwed) -> State:
    return _change(state, event.who, owed=(*state.combatants[event.who].owed, event.owed))


@_on(ev.PickSettled)
def _pick_settled(state: State, event: ev.PickSettled) -> State:
    owed = state.combatants[event.who].owed
    return _change(state, event.who, owed=owed[: event.index] + owed[event.index + 1 :])


@_on(ev.Attacked)
def _attacked(state: State, event: ev.Attacked) -> State:
    if not event.check.success:
        return state
    return replace(state, landed=(*state.landed, Landed(event.check.who, event.target, event.damage)))


@_on(ev.AttacksClosed)
def _attacks_closed(state: State, _: ev.AttacksClosed) -> State:
    return replace(state, landed=())


@_on(ev.MoraleDue)
def _morale_due(state: State, event: ev.MoraleDue) -> State:
    fight = _fight(state)
    reminded = (*fight.reminded, f"{event.side} {event.reason}")
    return _in_fight(state, reminded=reminded, morale_due=tuple(dict.fromkeys((*fight.morale_due, event.side))))


@_on(ev.MoraleRolled)
def _morale_rolled(state: State, event: ev.MoraleRolled) -> State:
    if state.fight is None:
        return state
    side = state.combatants[event.who[0]].side
    return _in_fight(state, morale_due=tuple(due for due in state.fight.morale_due if due != side))


@_on(ev.Resumed)
def _resumed(state: State, _: ev.Resumed) -> State:
    return replace(state, pending=None)


# Turns and time


@_on(ev.FightBegan)
def _fight_began(state: State, event: ev.FightBegan) -> State:
    return replace(state, fight=Fight(event.title), fights=state.fights + 1, encounter="")


@_on(ev.RoundBegan)
def _round_began(state: State, event: ev.RoundBegan) -> State:
    return _in_fight(state, round=event.round, order=event.order, acted=frozenset(), morale_due=())


@_on(ev.TurnBegan)
def _turn_began(state: State, event: ev.TurnBegan) -> State:
    state = _put(state, (_timers_running(state.combatants[who]) for who in event.who))
    return _in_fight(state, turn=event.who, passed=frozenset(), acted=_fight(state).acted.union(event.who))


def _timers_running(who: Combatant) -> Combatant:
    if not who.wounds and not who.conditions:
        return who
    return replace(
        who,
        wounds=tuple(replace(wound, fresh=False) for wound in who.wounds),
        conditions=tuple(replace(condition, fresh=False) for condition in who.conditions),
    )


@_on(ev.TurnLost)
def _turn_lost(state: State, event: ev.TurnLost) -> State:
    return _in_fight(_change(state, event.who, surprised=False), passed=_fight(state).passed | {event.who})


@_on(ev.TurnEnded)
def _turn_ended(state: State, event: ev.TurnEnded) -> State:
    fight = _fight(state)
    return _in_fight(state, turn=_without(fight.turn, event.who), holding=_without(fight.holding, event.who))


@_on(ev.TurnHeld)
def _turn_held(state: State, event: ev.TurnHeld) -> State:
    fight = _fight(state)
    return _in_fight(state, turn=_without(fight.turn, event.who), holding=fight.holding + event.who)


@_on(ev.TurnResumed)
def _turn_resumed(state: State, event: ev.TurnResumed) -> State:
    fight = _fight(state)
    return _in_fight(state, turn=fight.turn + event.who, holding=_without(fight.holding, event.who))


@_on(ev.TurnMissed)
def _turn_missed(state: State, event: ev.TurnMissed) -> State:
    return _in_fight(state, acted=_fight(state).acted.union(event.who))


@_on(ev.FightEnded)
def _fight_ended(state: State, event: ev.FightEnded) -> State:
    leaving = set(event.leaving)
    staying = {
        who.id: replace(who, init=None, surprised=False) for who in state.combatants.values() if who.id not in leaving
    }
    numbers = {folded(who.stem): who.number for who in staying.values() if who.number and not who.buried}
    return replace(state, combatants=staying, fight=None, numbers=numbers, landed=())


@_on(ev.Rested)
def _rested(state: State, event: ev.Rested) -> State:
    return replace(state, day=event.day)


@_on(ev.SessionBegan)
def _session_began(state: State, event: ev.SessionBegan) -> State:
    return replace(state, session=event.number, used={})


# Rules and settings


@_on(ev.OptionSet)
def _option_set(state: State, event: ev.OptionSet) -> State:
    return replace(state, options=state.options | {event.name: event.value})


@_on(ev.RulesAdopted)
def _rules_adopted(state: State, event: ev.RulesAdopted) -> State:
    return replace(state, editions=(*state.editions, Edition(event.source)), edition=len(state.editions), added=())


@_on(ev.RulesKept)
def _rules_kept(state: State, event: ev.RulesKept) -> State:
    return replace(state, editions=(*state.editions, event.edition))


@_on(ev.EntryAdded)
def _entry_added(state: State, event: ev.EntryAdded) -> State:
    editions = (*state.editions, Edition(event.source, base=state.edition))
    return replace(state, editions=editions, edition=len(state.editions), added=(*state.added, event.entry))
