"""Works out each combatant as they would be without some hits, with every other event unchanged."""

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant, Wound
from tracker.combat.editions import rule_of
from tracker.combat.evolve import evolve
from tracker.combat.state import State
from tracker.engine.resolver.effects import wounds_that
from tracker.engine.resolver.values import counter
from tracker.engine.resolver.wounds import replaced_by, twin_of

_HARM = (ev.WoundTaken, ev.WoundChanged, ev.StatusChanged, ev.PickOwed)


class ReplayWithout:
    """Replays the log without the struck hits. It rolls nothing and fires no rule."""

    def __init__(self, striking: set[int], already_struck: set[int]) -> None:
        self._striking = striking
        self._struck = striking | already_struck
        self._would_be: dict[int, Combatant] = {}  # Each combatant without the hits, from the first one on them.
        self._touched: set[int] = set()  # The combatants that the hits being struck now affected.
        self._spent: set[tuple[int, str]] = set()  # The counters that a struck hit set outright.
        self._swayed: dict[int, int] = {}  # Later hits that might have gone otherwise, and their targets.
        self._harmful: set[int] = set()

    def takes_back(self, event: ev.Change) -> bool:
        """Whether this strike removes the last of its causes."""
        return self._struck.issuperset(event.causes) and not self._striking.isdisjoint(event.causes)

    def touched(self) -> list[Combatant]:
        return [who for who in self._would_be.values() if who.id in self._touched]

    def dependent(self) -> list[tuple[int, int]]:
        """Each later hit whose wound or death depended on those being struck, with its target."""
        return [(hit, who) for hit, who in self._swayed.items() if hit in self._harmful]

    def see(self, actual: State, event: ev.AnyEvent) -> None:
        """`actual` is the state just before the event."""
        if isinstance(event, ev.Rested | ev.FightEnded):
            for each in self._would_be.values():
                if each.id in actual.combatants and each.absence != "away":
                    self._would_be[each.id] = self._after_time(each, actual, event)
        if not isinstance(event, ev.Change):
            return
        who = event.who
        if event.causes and self._struck.issuperset(event.causes):
            self._would_be.setdefault(who, actual.combatants[who])
            if self.takes_back(event):
                self._touched.add(who)
            if isinstance(event, ev.CounterChanged) and not event.added:
                self._spent.add((who, event.counter))
        elif who in self._would_be:
            if event.hit and who in self._touched:
                self._weigh(actual, event)
            self._would_be[who] = _after(self._would_be[who], actual, event)

    def _weigh(self, actual: State, event: ev.Change) -> None:
        was, would_be = actual.combatants[event.who], self._would_be[event.who]
        differing = [name for name, value in was.counters.items() if counter(actual, would_be, name) != value]
        match event:
            case ev.Damaged():
                had_more = would_be.hp + would_be.temp_hp > was.hp + was.temp_hp
                swayed = bool((event.hp == 0 and had_more) or (event.extra and differing))
            case ev.CounterChanged():
                swayed = event.counter in differing
            case _:
                swayed = False
        if swayed or self._striking.intersection(event.due_to):
            self._swayed[event.hit] = event.who
        if isinstance(event, _HARM):
            self._harmful.add(event.hit)

    def _after_time(self, who: Combatant, actual: State, event: ev.Rested | ev.FightEnded) -> Combatant:
        """Age the wounds and counters that exist only without the hit, since the log has no events for them."""
        was, rested = actual.combatants[who.id], isinstance(event, ev.Rested)
        left = (wound if was.wound(wound.key) else _aged(actual, wound, rested=rested) for wound in who.carried)
        spent = {name: value for name, value in was.counters.items() if rested and (who.id, name) in self._spent}
        return _with_wounds(replace(who, counters=who.counters | spent), actual, [wound for wound in left if wound])


def _aged(state: State, wound: Wound, *, rested: bool) -> Wound | None:
    rule = rule_of(state, wound)
    if ("rest" if rested else "fight-ends") in rule.until:
        return None
    if rested and wound.left and rule.lasts and rule.lasts.unit != "round":
        return replace(wound, left=wound.left - 1) if wound.left > 1 else None
    return wound


def _after(who: Combatant, actual: State, event: ev.Change) -> Combatant:
    """Apply one event. A change by an amount starts from their own value; a value set outright is kept."""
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
        case ev.WoundTaken():
            return _taking(who, actual, event.wound, event.wound.amount)
        case ev.WoundChanged(again=True):
            return _taking(who, actual, event.wound, event.added)
        case ev.WoundChanged():
            return _with_wounds(who, actual, [new for old in who.carried if (new := _changed(old, actual, event))])
        case ev.WoundRemoved():
            return _with_wounds(who, actual, [wound for wound in who.carried if wound.key != event.key])
        case ev.CounterChanged() | ev.Edited() | ev.StatusChanged():
            after = evolve(State({who.id: who}), event).combatants[who.id]
            return replace(after, hp=min(after.hp, after.max_hp))
    return who


def _taking(who: Combatant, actual: State, wound: Wound, added: int) -> Combatant:
    rule = rule_of(actual, wound)
    twin = twin_of(who, wound, rule)
    taken = replace(wound, amount=min(rule.up_to, added + (twin.amount if twin else 0)))
    gone = [twin, *replaced_by(who, wound, rule)]
    return _with_wounds(who, actual, [*(old for old in who.carried if old not in gone), taken])


def _changed(wound: Wound, actual: State, event: ev.WoundChanged) -> Wound | None:
    """The wound after an event that marked it or counted it down. None if it ran out."""
    was = actual.combatants[event.who].wound(wound.key)
    if was is None or wound.key != event.wound.key:
        return wound
    if wound.left is None or event.wound.left == was.left:
        return replace(wound, marks=event.wound.marks)
    return replace(wound, left=wound.left - 1, fresh=False) if wound.left > 1 else None


def _with_wounds(who: Combatant, actual: State, wounds: list[Wound]) -> Combatant:
    """They go down with the first wound that keeps them down, and get up when the last one goes."""
    after = replace(who, carried=tuple(sorted(wounds, key=lambda wound: wound.key)))
    was_held, is_held = (bool(wounds_that(actual, each, lambda rule: rule.down)) for each in (who, after))
    if who.gone or who.withdrawn or was_held == is_held:
        return after
    return replace(after, status="down" if is_held else "up")
