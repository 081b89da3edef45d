"""Whom the players have met, and what they call them. Their numbers count only those whom they have met."""

from collections.abc import Iterable

from tracker.combat.combatant import Combatant
from tracker.combat.state import State
from tracker.text import folded


def is_seen(who: Combatant) -> bool:
    return who.met and not who.hidden


def has_given_name(who: Combatant) -> bool:
    """A PC, or an NPC who was renamed."""
    return not who.stem or who.name not in (who.stem, f"{who.stem} {who.number}")


def public_numbers(state: State) -> dict[str, int]:
    """The highest number that the players know for each name."""
    return state.fight.public_numbers if state.fight else highest_among(state.combatants.values())


def highest_among(combatants: Iterable[Combatant]) -> dict[str, int]:
    met = sorted((who.public_number, folded(who.stem)) for who in combatants if who.met and not who.buried)
    return {stem: number for number, stem in met if number}


def public_name(who: Combatant, highest: dict[str, int]) -> str:
    """One who seems to be alone has no number, which would tell of others."""
    if has_given_name(who):
        return who.name
    alone = who.public_number <= 1 and highest.get(folded(who.stem), 0) <= 1
    return who.stem if alone or not who.public_number else f"{who.stem} {who.public_number}"


def alias(state: State, who: Combatant) -> str:
    """What the players call them, if their number is not the GM's."""
    differs = is_seen(who) and who.public_number != who.number and not has_given_name(who)
    return public_name(who, public_numbers(state)) if differs else ""
