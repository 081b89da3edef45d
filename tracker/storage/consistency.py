"""Replay that also refuses what would crash the program later."""

from collections.abc import Iterator, Sequence

from tracker.combat import events as ev
from tracker.combat.evolve import Inconsistent, replay
from tracker.combat.state import State


def checked_replay(before: State, events: Sequence[ev.AnyEvent]) -> State:
    after = replay(before, events)
    if not after.editions:
        raise Inconsistent("no rules have been adopted")
    for event in events:
        for edition in _editions_named(event):
            if not 0 <= edition < len(after.editions):
                raise Inconsistent(f"it refers to edition {edition} of the rules, which is not there")
    for number in range(len(before.editions), len(after.editions)):
        base = after.editions[number].base
        if base is not None and not 0 <= base < number:
            raise Inconsistent(f"it builds on edition {base} of the rules, which is not there")
    if after.fight is not None:
        for who in after.fight.turn + after.fight.holding:
            if who not in after.combatants:
                raise Inconsistent(f"it gives a turn to combatant {who}, who is not there")
    return after


def _editions_named(event: ev.AnyEvent) -> Iterator[int]:
    match event:
        case ev.Joined(combatant=who):
            yield who.table_edition
            yield from (wound.edition for wound in who.wounds)
            yield from (owed.edition for owed in who.owed)
        case ev.WoundTaken() | ev.WoundChanged():
            yield event.wound.edition
        case ev.PickOwed():
            yield event.owed.edition
        case ev.Edited(table_edition=int(edition)):
            yield edition
