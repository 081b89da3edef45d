"""Small changes to a state, which every family of events is made of."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tracker.combat.combatant import Combatant
from tracker.combat.state import Fight, State
from tracker.text import folded


class Inconsistent(Exception):
    """An event that cannot follow the state: the log was damaged."""


def with_fields(state: State, who: int, **fields: Any) -> State:
    return with_combatants(state, [replace(state.combatants[who], **fields)])


def with_combatants(state: State, changed: Iterable[Combatant]) -> State:
    return replace(state, combatants=state.combatants | {each.id: each for each in changed})


def without_combatants(state: State, leaving: Iterable[int]) -> State:
    """Outside a fight, where their numbers are free to be used again."""
    roster = {who: state.combatants[who] for who in without(state.combatants, leaving)}
    numbers = highest_numbers({}, (who for who in roster.values() if not who.buried))
    return replace(state, combatants=roster, numbers=numbers, landed=())


def fight_of(state: State) -> Fight:
    if state.fight is None:
        raise Inconsistent("it belongs to a fight, and none is under way")
    return state.fight


def with_fight(state: State, **fields: Any) -> State:
    return replace(state, fight=replace(fight_of(state), **fields))


def out_of_turn(state: State, who: tuple[int, ...]) -> State:
    fight = fight_of(state)
    return with_fight(state, turn=without(fight.turn, who), holding=without(fight.holding, who))


def without(numbers: Iterable[int], taken: Iterable[int]) -> tuple[int, ...]:
    leaving = set(taken)
    return tuple(each for each in numbers if each not in leaving)


def highest_numbers(numbers: dict[str, int], combatants: Iterable[Combatant]) -> dict[str, int]:
    highest = dict(numbers)
    for who in combatants:
        if who.number > highest.get(stem := folded(who.stem), 0):
            highest[stem] = who.number
    return highest
