"""The state as JSON, for scripts. docs/scripting.md describes it."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from tracker.combat.combatant import Combatant, Wound
from tracker.combat.editions import rules_in_force
from tracker.combat.lineup import acting, slots
from tracker.combat.question import Question
from tracker.combat.state import State
from tracker.engine.options import choices
from tracker.engine.replies import valid_answers
from tracker.engine.resolver.effects import actions, modifiers
from tracker.engine.resolver.values import counter, wound_name
from tracker.fields.table import FIELDS, Field

Json = dict[str, Any]


def state_json(state: State) -> Json:
    listing = [who for slot in slots(state) for who in slot]
    buried = [who for who in state.combatants.values() if who.buried]
    return {
        "rules": rules_in_force(state).name,
        "options": {name: state.options.get(name, values[0]) for name, values in choices(state).items()},
        "session": state.session,
        "day": state.day,
        "round": state.fight.round if state.fight else 0,
        "turn": [who.name for who in acting(state)],
        "question": question_json(state, state.pending.question if state.pending else None),
        "used": {table: sorted(numbers) for table, numbers in state.used.items() if numbers},
        "combatants": [_combatant(state, who) for who in listing + buried],
    }


def question_json(state: State, question: Question | None) -> Json | None:
    if question is None:
        return None
    return {
        "who": state.combatants[question.who].name if question.who else None,
        "text": question.text,
        "answers": valid_answers(question),
        "table": [{"numbers": row.numbers, "text": row.text, "barred": row.barred} for row in question.rows],
    }


def health_json(state: State, who: Combatant) -> Json:
    """What the players may know of one of their own."""
    return {
        **_fields(state, who, (field for field in FIELDS.values() if field.public)),
        "wounds": [_wound(state, who, wound) for wound in who.wounds],
        "conditions": [{"name": each.name, "turns": each.turns} for each in who.conditions],
        "counters": {name: counter(state, who, name) for name in (*rules_in_force(state).counters, *who.counters)},
        "modifiers": modifiers(state, who),
    }


def _fields(state: State, who: Combatant, fields: Iterable[Field]) -> Json:
    """A word that the rules count with is theirs, and is found among the counters."""
    counters = rules_in_force(state).counters
    stored = (field.attribute for field in fields if not counters.keys() & {field.key, field.attribute})
    return {name: to_builtins(getattr(who, name)) for name in stored if hasattr(who, name)}


def _combatant(state: State, who: Combatant) -> Json:
    return {
        **_fields(state, who, FIELDS.values()),
        **{name: getattr(who, name) for name in ("tag", "kind", "side", "kept", "buried")},
        **health_json(state, who),
        "absence": who.absence or None,
        "owed": [owed.table for owed in who.owed],
        "actions": actions(state, who),
    }


def _wound(state: State, who: Combatant, wound: Wound) -> Json:
    known = {"side": wound.side, "part": wound.part, "amount": wound.amount, "marks": wound.marks, "left": wound.left}
    return {"id": wound.id, "name": wound_name(state, who, wound)} | {
        key: value for key, value in known.items() if value
    }
