"""The commands that add to the roster: `pc`, `npc` and `event`."""

import re
from typing import Any

from msgspec.structs import replace

from tracker import limits
from tracker.combat import orders
from tracker.combat.editions import rules_in_force
from tracker.combat.entrant import THAC0_AT_NO_BONUS, Entrant, Kind
from tracker.combat.state import State
from tracker.commands import figures
from tracker.commands.intents import Context
from tracker.commands.loading import order_for
from tracker.commands.words import Words
from tracker.dice.notation import hit_dice, parse
from tracker.prep.encounter import Encounter
from tracker.refusal import Refusal
from tracker.rulebook.formula import ABILITIES
from tracker.text import clean_name, clean_note, folded, suggestion

_SHARED = ("hp", "init", "init-bonus", "level", "ac", "save", "note", *ABILITIES)
KEYWORDS: dict[Kind, tuple[str, ...]] = {
    "pc": (*_SHARED, "fighter"),
    "npc": (*_SHARED, "hd", "morale", "attack", "attack-bonus", "thac0", "ally", "hidden", "table"),
    "event": ("init", "hidden", "note"),
}
_COUNT = re.compile(r"[x×](?:\d*d[\d%].*|\d+)")
_BARE_NUMBER = re.compile(r"[+-]?\d.*|d[\d%].*")


def keywords(kind: Kind, state: State) -> tuple[str, ...]:
    return KEYWORDS[kind] if kind == "event" else (*KEYWORDS[kind], *rules_in_force(state).counters)


def pc(words: Words, context: Context) -> orders.Add:
    return orders.Add((Entrant(clean_name(words.text("a name")), "pc", **_fields(words, context, "pc")),))


def event(words: Words, context: Context) -> orders.Add:
    return orders.Add((Entrant(clean_name(words.text("a name")), "event", **_fields(words, context, "event")),))


def npc(words: Words, context: Context) -> orders.Add:
    name = clean_name(words.text("a name"))
    if words and not _starts_figures(words.peek(), context):
        longer = f"{name} {words.left[0].text}"
        if context.bestiary().find(longer):
            name = f"{name} {words.text('a name')}"
    fields = _fields(words, context, "npc")
    if {"hp", "hd"} & fields.keys():
        return orders.Add((Entrant(name, **fields),))
    monster = context.bestiary().find(name)
    if monster is None:
        if near := suggestion(name, map(folded, context.bestiary().names())):
            raise Refusal(f"{name} needs HP, as in `hp 8`, and is not in the bestiary.{near}")
        return orders.Add((Entrant(name, **fields),))
    fields["stats"] = monster.stats | fields["stats"]
    return order_for(Encounter((replace(monster, **fields),), rules=context.bestiary().rules_of(name)), context, name)


def _starts_figures(word: str, context: Context) -> bool:
    return word in keywords("npc", context.state) or bool(_COUNT.fullmatch(word) or _BARE_NUMBER.fullmatch(word))


def _fields(words: Words, context: Context, kind: Kind) -> dict[str, Any]:
    """Keywords in any order. Bare numbers are HP, then initiative."""
    known = keywords(kind, context.state)
    stat_names = (*ABILITIES, "fighter", *rules_in_force(context.state).counters)
    fields: dict[str, Any] = {}
    stats: dict[str, int] = {}
    while words:
        key = words.peek()
        if _BARE_NUMBER.fullmatch(key):
            _give(fields, _field(words, "init" if kind == "event" or {"hp", "hd"} & fields.keys() else "hp"))
        elif kind == "npc" and _COUNT.fullmatch(key):
            _give(fields, {"count": _count(words.keyword("a count")[1:])})
        elif words.keyword("a keyword") not in known:
            hint = suggestion(key, known) or " A name with spaces goes in double quotes."
            raise Refusal(f"Did not expect {key[:40]!r} there.{hint}")
        elif key in stat_names:
            _give(stats, {key: 1 if key == "fighter" else words.number(key)})
        else:
            _give(fields, _field(words, key))
    return fields | {"stats": stats}


def _give(given: dict[str, Any], more: dict[str, Any]) -> None:
    if twice := more.keys() & given.keys():
        raise Refusal(f"{min(twice).replace('_', '-')} is given twice.")
    given.update(more)


def _count(text: str) -> str:
    dice = parse(text)
    if not 1 <= dice.high <= limits.COMBATANTS:
        raise Refusal(f"The count must be from 1 to {limits.COMBATANTS:,}.")
    return str(dice)


def _field(words: Words, key: str) -> dict[str, Any]:
    match key:
        case "hp":
            return {"hp": (str(parse(words.text("hp"))),)}
        case "hd":
            text = words.text("hit dice")
            hit_dice(text)
            return {"hd": clean_name(text)}
        case "init" if words.peek().startswith("+"):
            return {"init_bonus": figures.number_field(words, "init-bonus")}
        case "ac" | "morale":
            return {key: figures.number_or_text(words, key)}
        case "ally" | "hidden":
            return {key: True}
        case "attack":
            routine, bonus = figures.attack_routine(words.text("the attack's damage"))
            return {"attacks": routine} | ({} if bonus is None else {"attack_bonus": bonus})
        case "thac0":
            return {"attack_bonus": THAC0_AT_NO_BONUS - words.number("THAC0", high=limits.DICE)}
        case "table":
            return {"table": clean_name(words.keyword("a table"))}
        case "note":
            return {"note": clean_note(words.rest("the note"))}
    return {key.replace("-", "_"): figures.number_field(words, key)}
