"""Striking a past hit from the log: what it did is given back, and the later turns stand."""

from msgspec.structs import asdict, replace

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant, Wound
from tracker.combat.evolve import evolve
from tracker.combat.state import State
from tracker.engine import wounds
from tracker.engine.past import Past, moments
from tracker.engine.play import Play
from tracker.engine.values import counter, wound_name
from tracker.refusal import Refusal

_Moment = tuple[State, ev.AnyEvent]


def last_hit_on(past: Past, who: int | None) -> int:
    """The number of the latest hit that still stands, on one combatant or on anyone."""
    struck = {0}
    for step in past.backwards():
        struck |= {event.number for event in step.events if isinstance(event, ev.HitStruck)}
        for event in reversed(step.events):
            if (
                isinstance(event, ev.Damaged | ev.StatusChanged)
                and event.hit not in struck
                and who in (None, event.who)
            ):
                return event.hit
    raise Refusal("There is no hit to strike.")


def strike(play: Play, past: Past, numbers: tuple[int, ...]) -> None:
    if missing := [number for number in numbers if not 1 <= number <= play.state.hits]:
        raise Refusal(f"There is no hit #{missing[0]}.")
    earlier = _since(past, min(numbers))
    start = play.state
    for number in sorted(numbers, reverse=True):
        _strike(play, number, earlier + list(moments(start, tuple(play.events))))


def _since(past: Past, first: int) -> list[_Moment]:
    """All that happened from a hit on; or from an earlier one, if that was struck in the meantime."""
    steps = []
    for step in past.backwards():
        steps.append(step)
        first = min([first, *(event.number for event in step.events if isinstance(event, ev.HitStruck))])
        if any(event.hit == first for event in step.events) and past.state_at(step.base).hits < first:
            break
    events = tuple(event for step in reversed(steps) for event in step.events)
    return list(moments(past.state_at(steps[-1].base), events))


def _strike(play: Play, number: int, history: list[_Moment]) -> None:
    struck = {event.number for _, event in history if isinstance(event, ev.HitStruck)}
    if number in struck:
        raise Refusal(f"Hit #{number} is already struck.")
    own = [(state, event) for state, event in history if event.hit == number]
    touched = list(dict.fromkeys(filter(None, (ev.subject(event) for _, event in own))))
    if not touched or touched[0] not in play.state.combatants:
        raise Refusal(f"The target of hit #{number} has left the roster.")
    later = [moment for moment in history[history.index(own[0]) :] if moment[1].hit not in {*struck, number}]
    with play.caused_by(number):
        play.emit(ev.HitStruck(number, touched[0]))
        for state, event in reversed(own):
            if ev.subject(event) in play.state.combatants:
                _take_back(play, state, event, [event for _, event in later])
        for who in filter(play.state.combatants.__contains__, touched):
            _recount(play, who, number, history, {*struck, number})


def _take_back(play: Play, before: State, event: ev.AnyEvent, later: list[ev.AnyEvent]) -> None:
    match event:
        case ev.WoundTaken() | ev.WoundChanged():
            _take_back_wound(play, before, event, later)
        case ev.WoundRemoved() if not play[event.who].wound(event.key):
            if wound := before.combatants[event.who].wound(event.key):
                play.emit(ev.WoundTaken(event.who, wound))
        case ev.StatusChanged() if play[event.who].status == event.status:
            if not any(isinstance(each, ev.StatusChanged) and each.who == event.who for each in later):
                wounds.set_status(play, event.who, before.combatants[event.who].status)
        case ev.EntryTaken(used_up=True) if event.number in play.state.used.get(event.table, ()):
            if not any(_takes_again(each, event) for each in later):
                play.emit(ev.EntriesFreed(event.table, (event.number,)))
        case ev.PickOwed() if event.owed in play[event.who].owed:
            play.emit(ev.PickSettled(event.who, play[event.who].owed.index(event.owed)))
        case ev.Edited():
            old, now = before.combatants[event.who], play[event.who]
            fields = (name for name, value in asdict(event).items() if value is not None)
            same = [
                name
                for name in fields
                if name not in ("who", "hit", "hp") and getattr(now, name) == getattr(event, name)
            ]
            if same:
                play.emit(ev.Edited(event.who, **{name: getattr(old, name) for name in same}))


def _takes_again(event: ev.AnyEvent, taken: ev.EntryTaken) -> bool:
    return isinstance(event, ev.EntryTaken) and (event.table, event.number) == (taken.table, taken.number)


def _take_back_wound(
    play: Play, before: State, event: ev.WoundTaken | ev.WoundChanged, later: list[ev.AnyEvent]
) -> None:
    who, given = event.who, event.wound
    old, now = before.combatants[who].wound(given.key), play[who].wound(given.key)
    if now is None:
        if old is None:
            name = wound_name(play.state, play[who], given)
            play.emit(ev.Noted(f"{play[who].name}: {name} has run its course, and what came of it stands."))
        return
    again = any(isinstance(each, ev.WoundChanged) and each.hit and each.wound.key == given.key for each in later)
    if old is None and not again:
        play.emit(ev.WoundRemoved(who, given.key, "overruled"))
        if play[who].status == "dead" and any(_dies(each, who) for each in later):
            play.emit(ev.Noted(f"{play[who].name} died later, which stands: `revive` overrules it."))
    elif (lessened := _lessened(now, given, old, again)) != now:
        play.emit(ev.WoundChanged(who, lessened))


def _dies(event: ev.AnyEvent, who: int) -> bool:
    return isinstance(event, ev.StatusChanged) and (event.who, event.status) == (who, "dead")


def _lessened(now: Wound, given: Wound, old: Wound | None, again: bool) -> Wound:
    """A wound that other hits also gave, without this hit's share of its amount and time."""
    wound = replace(now, amount=max(min(1, now.amount), now.amount - given.amount + (old.amount if old else 0)))
    if old and not again and old.left and given.left and now.left:
        return replace(wound, left=max(1, now.left - given.left + old.left))
    return wound


def _recount(play: Play, who: int, number: int, history: list[_Moment], struck: set[int]) -> None:
    """Work out HP and counters again, as if no struck hit had been."""
    theirs = [(state, event) for state, event in history if ev.subject(event) == who]
    state, _ = theirs[0]
    would_be = state.combatants[who]
    gave_counters = any(isinstance(event, ev.CounterChanged) and event.hit == number for _, event in theirs)
    for state, event in theirs:
        if event.hit in struck:
            continue
        if isinstance(event, ev.Damaged) and event.hit > number:
            had_more = would_be.hp + would_be.temp_hp > state.combatants[who].hp + state.combatants[who].temp_hp
            if (event.hp == 0 and had_more) or (event.extra and gave_counters):
                text = f"Hit #{event.hit} on {would_be.name} depended on it. Its wounds stand, for you to rule on."
                play.emit(ev.Noted(text))
        would_be = _after(would_be, state, event)
    now = play[who]
    if (would_be.hp, would_be.temp_hp) != (now.hp, now.temp_hp):
        temp_hp = None if would_be.temp_hp == now.temp_hp else would_be.temp_hp
        play.emit(ev.Edited(who, hp=min(would_be.hp, now.max_hp), temp_hp=temp_hp))
    for name in now.counters:
        if (value := counter(play.state, would_be, name)) != now.counters[name]:
            play.emit(ev.CounterChanged(who, name, value))


def _after(who: Combatant, actual: State, event: ev.AnyEvent) -> Combatant:
    match event:
        case ev.Damaged():
            through = max(0, event.amount - who.temp_hp)
            return replace(who, hp=max(0, who.hp - through), temp_hp=max(0, who.temp_hp - event.amount))
        case ev.Healed():
            return replace(who, hp=min(who.max_hp, who.hp + event.amount))
        case ev.CounterChanged(added=True):
            change = event.value - counter(actual, actual.combatants[who.id], event.counter)
            value = max(0, counter(actual, who, event.counter) + change)
            return replace(who, counters=who.counters | {event.counter: value})
        case ev.CounterChanged() | ev.Edited():
            return evolve(State({who.id: who}), event).combatants[who.id]
    return who
