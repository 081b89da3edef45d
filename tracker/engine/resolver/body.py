"""Which parts of a body are hurt, and which can still be."""

from tracker.combat.combatant import BodySide, Combatant, Wound
from tracker.combat.editions import rule_of
from tracker.combat.state import State
from tracker.rulebook.model import BOTH_PARTS, PAIRED_PARTS, Harm, WoundRule

SIDES: tuple[BodySide, ...] = ("left", "right")


def places(wound: Wound) -> list[tuple[str, str]]:
    """Each part that a wound is on, with its side."""
    if wound.part in BOTH_PARTS:
        return [(BOTH_PARTS[wound.part], side) for side in SIDES]
    return [(wound.part, wound.side)] if wound.part else []


def harm_to(state: State, who: Combatant, part: str, side: str) -> set[Harm | None]:
    """All the harm done to the limb that a paired part belongs to."""
    return {
        rule_of(state, wound).harm
        for wound in who.wounds
        for hurt, hurt_side in places(wound)
        if hurt_side == side and PAIRED_PARTS.get(hurt) == PAIRED_PARTS[part]
    }


def working_sides(state: State, who: Combatant, part: str) -> list[BodySide]:
    return [side for side in SIDES if not harm_to(state, who, part, side) & {"disables", "destroys"}]


def sides_open_to(state: State, who: Combatant, rule: WoundRule) -> list[BodySide]:
    """The sides on which there is still something for this wound to take."""
    if rule.harm == "disables":
        return working_sides(state, who, rule.parts[0])
    full = {wound.side for wound in who.wounds if wound.id == rule.id and 0 < rule.up_to <= wound.amount}
    return [side for side in SIDES if side not in full and "destroys" not in harm_to(state, who, rule.parts[0], side)]
