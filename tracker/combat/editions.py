"""The rule sets that a save holds: the one in force, and those that older wounds were taken under."""

from tracker.combat.combatant import Wound
from tracker.combat.state import State
from tracker.rulebook.model import Rules, WoundRule
from tracker.rulebook.stored import rules_from


def lineage(state: State, edition: int) -> list[int]:
    """An edition, after those that it builds on."""
    line = [edition]
    while (base := state.editions[line[0]].base) is not None:
        line.insert(0, base)
    return line


def sources(state: State, edition: int) -> tuple[str, ...]:
    return tuple(state.editions[each].source for each in lineage(state, edition))


def rules_at(state: State, edition: int) -> Rules:
    return rules_from(*sources(state, edition))


def rules_in_force(state: State) -> Rules:
    return rules_at(state, state.edition)


def latest_of(state: State, edition: int) -> int:
    """The same rules, with the entries that were added at the table since."""
    return state.edition if edition in lineage(state, state.edition) else edition


def rule_of(state: State, wound: Wound) -> WoundRule:
    return rules_at(state, wound.edition).wounds[wound.id]
