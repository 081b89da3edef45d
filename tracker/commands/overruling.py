"""The commands with which the GM overrules the game."""

from typing import cast, get_args

from tracker.combat import orders
from tracker.combat.combatant import Side
from tracker.combat.editions import rules_in_force
from tracker.combat.state import State
from tracker.commands import figures
from tracker.commands.intents import Context
from tracker.commands.loading import rules_source
from tracker.commands.targets import one, several
from tracker.commands.words import Words
from tracker.engine.options import choices
from tracker.refusal import Refusal
from tracker.rulebook.formula import ABILITIES
from tracker.rulebook.model import Status
from tracker.text import clean_name, clean_note, listed, suggestion

STATUSES: tuple[str, ...] = get_args(Status)
_FIELDS = ("hp", "max-hp", "temp-hp", "status", "name", "ac", "morale", "attack", "table", "note")


def fields(state: State) -> list[str]:
    return list(dict.fromkeys((*_FIELDS, *figures.NUMBER_FIELDS, *rules_in_force(state).counters, *ABILITIES)))


def set_field(words: Words, context: Context) -> orders.Set | orders.Arm:
    who, field = several(words, context, then=2), words.keyword("a field").replace("_", "-")
    known = fields(context.state)
    if field not in known:
        raise Refusal(
            f"There is no field {field[:40]}.{suggestion(field, known) or f' There are: {listed(known, most=30)}.'}"
        )
    if field == "attack":
        return orders.Arm(who, *figures.attack_routine(words.rest("the attack's damage")))
    return orders.Set(who, field, _value(words, field))


def _value(words: Words, field: str) -> int | str:
    match field:
        case "status":
            status = words.keyword("a status")
            if status not in STATUSES:
                raise Refusal(f"A status is {listed(STATUSES, 'or')}.")
            return status
        case "name":
            return clean_name(words.rest("a name"))
        case "note":
            return clean_note(words.rest("the note")) if words else ""
        case "table":
            return "" if words.accept("none") else clean_name(words.keyword("a table"))
        case "ac" | "morale":
            return figures.number_or_text(words, field)
    if field in figures.NUMBER_FIELDS:
        return figures.number_field(words, field)
    return words.number(field, 1 if field == "max-hp" else 0)


def rename(words: Words, context: Context) -> orders.Set:
    return orders.Set((one(words, context, then=1),), "name", _value(words, "name"))


def kill(words: Words, context: Context) -> orders.Set:
    victims = several(words, context)
    for who in (context.state.combatants[who] for who in victims):
        if who.status == "dead":
            raise Refusal(f"{who.name} is already dead.")
    return orders.Set(victims, "status", "dead")


def revive(words: Words, context: Context) -> orders.Revive:
    return orders.Revive(one(words, context), words.number("HP") if words else 1)


def side(words: Words, context: Context) -> orders.ChangeSides:
    return orders.ChangeSides(several(words, context), cast(Side, words.accept("party", "foes")) or None)


def keep(words: Words, context: Context) -> orders.Set:
    return orders.Set(several(words, context), "kept", words.accept("yes", "no") != "no")


def free(words: Words, context: Context) -> orders.FreeEntries:
    return orders.FreeEntries(words.keyword("a table"), words.number("an entry's number") if words else None)


def note(words: Words, context: Context) -> orders.Note | orders.Set:
    """`note WHO: TEXT` adds to a combatant's note, and anything else goes in the log."""
    if len(words.left) > 1 and words.left[0].raw.endswith(":"):
        try:
            who = context.state.combatants[one(Words(words.left[0].raw[:-1]), context)]
        except Refusal:
            pass  # As in "note Reminder: buy torches".
        else:
            del words.left[0]
            return orders.Set((who.id,), "note", clean_note(f"{words.rest('the note')}\n{who.note}"))
    return orders.Note(clean_note(words.rest("the note")))


def option(words: Words, context: Context) -> orders.SetOption | orders.AdoptRules:
    name = words.keyword(f"an option: {listed([*choices(context.state), 'rules'], 'or')}")
    if name == "rules":
        return orders.AdoptRules(rules_source(words.rest("a rule set or a file")))
    return orders.SetOption(name, words.keyword(listed(choices(context.state).get(name, ["a value"]), "or")))
