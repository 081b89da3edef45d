"""One combatant in words: in short for the initiative list, and in full for the wound panel."""

from collections import Counter
from collections.abc import Iterator

from tracker.combat.combatant import Combatant, Wound
from tracker.combat.editions import rule_of, rules_at, rules_in_force
from tracker.combat.state import State
from tracker.engine.resolver.effects import actions, modifiers, wounds_that
from tracker.engine.resolver.values import Reader, counter, scope_of, starting_value
from tracker.rulebook.model import WoundRule
from tracker.text import capitalised, counted, listed
from tracker.views.names import routine, times, uncapitalised, wound_label
from tracker.views.sentence import Sentence

_MODIFIERS = {
    "physical": "physical",
    "to-hit": "to hit",
    "to-hit-hand": "to hit with that hand",
    "to-hit-left": "to hit (left)",
    "to-hit-right": "to hit (right)",
    "to-be-hit": "to be hit",
    "saves": "saves",
}
_PROPERTIES = {
    "loses_turn": "loses the next turn",
    "down": "out of the fight",
    "invincible": "invincible",
    "disadvantage": "disadvantage in combat",
    "fails_checks": "fails every check",
}
_UNTIL = {"fight-ends": "the fight ends", "rest": "a rest"}


def standing(who: Combatant) -> str:
    """Their status, where it is not simply up."""
    return who.status if who.gone else who.absence or ("down" if who.status == "down" else "")


def marks(state: State, who: Combatant) -> Iterator[Sentence]:
    """What goes after their HP on the list, the most urgent first."""
    if standing(who):
        yield Sentence(standing(who).upper(), "wound")
    elif not who.hp and who.kind != "event":
        yield Sentence("up", "help")
    if who.hidden:
        yield Sentence("hidden", "faint")
    if who.gone:
        return
    holding = state.fight is not None and who.id in state.fight.holding
    waiting = {"pick owed": bool(who.owed), "holding": holding, "surprised": who.surprised}
    yield from (Sentence(text, "ask") for text, applies in waiting.items() if applies)
    for rule in rules_in_force(state).counters.values():
        value = counter(state, who, rule.id)
        if rule.short and value != starting_value(state, who, rule.id):
            yield Sentence(f"{rule.short} {value}", "wound")
    yield from (Sentence(f"{each.name} {each.turns or ''}".strip(), "ask") for each in who.conditions)
    newest_first = Counter(_short(state, wound) for wound in reversed(who.wounds))
    yield from (Sentence(times(name, count), "wound") for name, count in newest_first.items())
    if who.kept:
        yield Sentence("kept", "faint")


def _short(state: State, wound: Wound) -> str:
    lasts = rule_of(state, wound).lasts
    return f"{wound.id} {wound.left}" if lasts and lasts.unit == "turn" and wound.left else wound.id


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


def ailments(state: State, who: Combatant, explained: int | None = None) -> Iterator[Sentence]:
    """All that is wrong with them, totals first. History the newest `explained` wounds, each gets only a line."""
    if who.fate and who.stays:
        yield Sentence(f"{who.status.capitalize()}: {fate(who)}", "wound")
    elif standing(who):
        yield Sentence(capitalised(standing(who)), "wound")
    elif not who.hp and who.kind != "event":
        yield Sentence("Still up at 0 HP", "help")
    if totals := _totals(state, who):
        yield Sentence(capitalised(totals), "strong")
    if numbers := _counters(state, who):
        yield Sentence(numbers, "strong")
    for owed in who.owed:
        yield Sentence(f"Owes a pick: {uncapitalised(rules_at(state, owed.edition).tables[owed.table].name)}", "ask")
    for condition in who.conditions:
        left = f": {counted(condition.turns, 'turn')} left" if condition.turns else ""
        yield Sentence(capitalised(condition.name) + left, "ask")
    alike = Counter(
        (wound_label(state, who, wound), _meaning(state, who, wound), _time_left(rule_of(state, wound), wound))
        for wound in reversed(who.wounds)
    )
    for place, ((label, meaning, left), count) in enumerate(alike.items()):
        brief = explained is not None and place >= explained
        yield Sentence(times(label, count) + (f", {left}" if brief and left else ""), "wound")
        if meaning and not brief:
            yield Sentence(f"  {meaning}")


def offers(state: State, who: Combatant, *, cures: bool = True) -> list[str]:
    """What the GM can type for them, in short form."""
    curable = dict.fromkeys(f"cure {wound.id}" for wound in wounds_that(state, who, lambda rule: cures and rule.cure))
    return [f"{who.tag} {action}" for action in (*actions(state, who), *curable)] if who.present else []


def fate(who: Combatant) -> str:
    if who.fate is None:
        return ""
    when = f"session {who.fate.session}, day {who.fate.day}"
    if who.fate.round:
        when += f", round {who.fate.round} of {who.fate.fight or 'a fight'}"
    return f"{', '.join(map(uncapitalised, who.fate.cause.split(': ')))} ({when})" if who.fate.cause else when


def _totals(state: State, who: Combatant) -> str:
    summed = [f"{amount:+} {_MODIFIERS[key]}" for key, amount in modifiers(state, who).items()]
    rules = [rule_of(state, wound) for wound in who.wounds]
    lasting = ("invincible", "disadvantage", "fails_checks")
    return ", ".join(summed + [_PROPERTIES[key] for key in lasting if any(getattr(rule, key) for rule in rules)])


def _counters(state: State, who: Combatant) -> str:
    shown = []
    for rule in rules_in_force(state).counters.values() if who.kind != "event" else ():
        value, full = counter(state, who, rule.id), starting_value(state, who, rule.id)
        if value or full:
            shown.append(f"{rule.name} {value}/{full}" if full else f"{rule.name} {value}")
    return " · ".join(shown)


def _meaning(state: State, who: Combatant, wound: Wound) -> str:
    rule, reader = rule_of(state, wound), Reader(state, scope_of(who, wound))
    parts = [reader.text(each.text) for each in rule.means if reader.holds(each.guard)]
    parts += [f"{amount:+} {_MODIFIERS[key]}" for key, amount in (*rule.each, *rule.once)]
    parts += [text for key, text in _PROPERTIES.items() if getattr(rule, key)]
    return capitalised("; ".join(filter(None, [*map(uncapitalised, parts), _healing(rule, wound)])))


def _time_left(rule: WoundRule, wound: Wound) -> str:
    return counted(wound.left, "day" if rule.lasts.unit == "rest" else "turn") if rule.lasts and wound.left else ""


def _healing(rule: WoundRule, wound: Wound) -> str:
    if rule.lasts and (left := _time_left(rule, wound)):
        return f"heals in {left}" if rule.lasts.unit == "rest" else f"{left} left"
    # A wound with triggers explains its own end in `means`.
    if rule.loses_turn or rule.triggers.keys() - {"when-taken", "when-over"}:
        return ""
    if rule.until:
        return f"until {listed((_UNTIL[moment] for moment in rule.until), 'or')}"
    if rule.cure:
        return "until cured"
    return "" if rule.down or rule.actions or rule.ends_when or rule.lasts else "permanent"
