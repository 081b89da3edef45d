"""The commands for damage, healing, dice and wounds."""

import re

from msgspec.structs import replace

from tracker import limits
from tracker.combat import orders
from tracker.combat.lineup import acting
from tracker.commands.intents import Answer, Context
from tracker.commands.targets import one, several
from tracker.commands.words import Words
from tracker.dice.notation import parse
from tracker.engine.body import SIDES
from tracker.engine.checks import PURPOSES
from tracker.engine.hits import amount_dice
from tracker.refusal import Refusal
from tracker.text import clean_name, folded

_STARTS_AS_DICE = re.compile(r"\d|d[\d%]")


def _dice(words: Words, what: str) -> str:
    """One word, or several as in `2d6 + 1`."""
    text = words.text(what)
    while words and (text.endswith(("+", "-")) or words.peek() in ("+", "-")):
        text += words.text(what)
    return text


def _amount(words: Words) -> str:
    return str(amount_dice(_dice(words, "an amount")))


def hit(words: Words, context: Context) -> orders.Hit:
    who, dice = several(words, context, then=1), _amount(words)
    half: tuple[int, ...] = ()
    by = 0
    while keyword := words.accept(*(word for word, given in (("half", half), ("by", by)) if not given)):
        if keyword == "by":
            by = one(words, context)
        else:
            half = several(words, context) if words and words.peek() != "by" else who
    if stray := set(half) - set(who):
        raise Refusal(f"{context.state.combatants[min(stray)].name} takes half, but is not among those hit.")
    return orders.Hit(who, dice, half, by)


def heal(words: Words, context: Context) -> orders.Heal:
    return orders.Heal(several(words, context, then=1), _amount(words))


def temp(words: Words, context: Context) -> orders.GiveTempHp:
    return orders.GiveTempHp(several(words, context, then=1), _amount(words))


def attack(words: Words, context: Context) -> orders.MakeAttacks:
    first = several(words, _letter_as_tag(words, context))
    if words:
        return orders.MakeAttacks(first, one(words, _letter_as_tag(words, context)))
    attackers = tuple(who.id for who in acting(context.state) if who.kind != "pc")
    if len(first) > 1 or not attackers:
        raise Refusal("Say who attacks whom, as in `attack gob* odo`.")
    return orders.MakeAttacks(attackers, first[0])


def _letter_as_tag(words: Words, context: Context) -> Context:
    """So that `attack o` means the row tagged o, however many orcs there are."""
    return replace(context, tags_first=True) if len(words.peek().rstrip("*")) == 1 else context


def roll(words: Words, context: Context) -> orders.RollDice:
    dice, who, purpose, hand = "", 0, "", ""
    while words:
        if not dice and _STARTS_AS_DICE.match(words.peek()):
            dice = str(parse(_dice(words, "dice")))
        elif who and not purpose and words.peek() in PURPOSES:
            purpose = words.keyword("")
        elif purpose == "attack" and not hand and words.peek() in SIDES:
            hand = words.keyword("")
        elif not who:
            who = one(words, context)
        else:
            words.finish()
    return orders.RollDice(dice or "d20", who, purpose or "check", hand)


def answer(words: Words, context: Context) -> Answer:
    """As in `answer 4`, or `answer add "Loses an ear"`."""
    pending = context.state.pending
    if pending and pending.question.kind == "exhausted" and len(words.left) > 1:
        return Answer(f"{words.text('the answer')} {words.rest('the entry')}")
    return Answer(words.rest("the answer"))


def cure(words: Words, context: Context) -> orders.Cure:
    return orders.Cure(one(words, context, then=1), words.keyword("a wound"))


def do(words: Words, context: Context) -> orders.Do:
    return orders.Do(one(words, context, then=1), words.keyword("an action"))


def wound(words: Words, context: Context) -> orders.GiveWound | orders.RemoveWound:
    who, wound_id = one(words, context, then=1), words.keyword("a wound")
    if wound_id.startswith("-"):
        return orders.RemoveWound(who, wound_id[1:], words.accept(*SIDES))
    order = orders.GiveWound(who, wound_id)
    while words:
        if not order.side and words.peek() in SIDES:
            order = replace(order, side=words.keyword("a side"))
        elif not order.number and words.peek().lstrip("+-")[:1].isdigit():
            order = replace(order, number=words.number("the amount", 1))
        elif not order.part:
            order = replace(order, part=words.keyword("a part"))
        else:
            words.finish()
    return order


def cond(words: Words, context: Context) -> orders.GiveCondition | orders.RemoveCondition:
    who, name = several(words, context, then=1), words.text("a condition")
    if name.startswith("-"):
        return orders.RemoveCondition(who, folded(clean_name(name[1:], "A condition")))
    turns = words.number("the number of turns", 1, limits.CONDITION_TURNS) if words else None
    return orders.GiveCondition(who, clean_name(name, "A condition"), turns)
