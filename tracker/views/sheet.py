"""One combatant in words: in short for the initiative list, and in full for the wound panel."""

from collections.abc import Iterator

from tracker.combat.combatant import Combatant
from tracker.combat.state import State
from tracker.engine.resolver.effects import actions, wounds_that
from tracker.views.ailments import in_brief, standing
from tracker.views.names import routine
from tracker.views.sentence import Sentence


def marks(state: State, who: Combatant) -> Iterator[Sentence]:
    """What goes after their HP on the list, the most urgent first."""
    if standing(who):
        yield Sentence(standing(who).upper(), "wound")
    elif who.hp <= 0 and who.kind != "event":
        yield Sentence("up", "help")
    if who.hidden:
        yield Sentence("hidden", "faint")
    if who.gone:
        return
    holding = state.fight is not None and who.id in state.fight.holding
    waiting = {"pick owed": bool(who.owed), "holding": holding, "surprised": who.surprised}
    yield from (Sentence(text, "ask") for text, applies in waiting.items() if applies)
    yield from in_brief(state, who)
    if who.kept:
        yield Sentence("kept", "faint")


def figures(who: Combatant) -> str:
    """What the GM looks up: role, AC, morale and attack."""
    role = {"pc": f"Level {who.level}", "npc": "Ally" if who.side == "party" else "Foe", "event": "No HP"}[who.kind]
    named = (
        ("AC", who.ac),
        ("HD", who.hd or None),
        ("ML", who.morale),
        ("save", who.save),
        ("table", who.table or None),
    )
    return " · ".join(
        filter(None, [role, *(f"{key} {value}" for key, value in named if value is not None), routine(who.attacks)])
    )


def offers(state: State, who: Combatant, *, cures: bool = True) -> list[str]:
    """What the GM can type for them, in short form."""
    curable = dict.fromkeys(
        f"cure {wound.id}"
        for wound in wounds_that(state, who, lambda rule: cures and rule.cure)
        if who.present and not wound.condition
    )
    return [f"{who.tag} {action}" for action in (*actions(state, who), *curable)] if who.absence != "away" else []
