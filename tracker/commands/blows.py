"""The commands for damage, healing, dice and morale."""

import re

from msgspec.structs import replace

from tracker.combat import orders
from tracker.combat.lineup import acting
from tracker.commands.command import Command, alone
from tracker.commands.parsed_line import Context
from tracker.commands.targets import one, several, some_or_none
from tracker.commands.words import Words
from tracker.dice.notation import parse
from tracker.engine.handlers.hits import amount_dice
from tracker.engine.resolver.body import SIDES
from tracker.engine.resolver.checks import PURPOSES
from tracker.refusal import Refusal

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


COMMANDS = (
    Command("hit WHO AMOUNT [half WHO] [by WHO]", "hit gob* 6d6 half gob2", "Deal damage", hit),
    Command("heal WHO AMOUNT", "heal odo d6+1", "Give back HP", heal),
    Command("temp WHO AMOUNT", "temp odo 4", "Set temporary HP, which go first", temp),
    Command("roll [DICE] [WHO] [check|attack|save|mental]", "roll odo attack",
            "Roll dice; for someone, with their wounds counted", roll),
    Command("attack [WHO] WHO", "attack gob* odo", "Roll NPCs' attacks on a target", attack),
    Command("apply", "apply", "Deal the damage of those attacks", alone(orders.ApplyAttacks())),
    Command("morale [WHO]", "morale", "Roll 2d6 against their morale",
            lambda words, context: orders.CheckMorale(some_or_none(words, context))),
    Command("flee [WHO]", "flee gob*", "They run; with no name, all foes do",
            lambda words, context: orders.Withdraw(some_or_none(words, context), "fled")),
    Command("surrender [WHO]", "surrender ogre", "They give up; with no name, all foes do",
            lambda words, context: orders.Withdraw(some_or_none(words, context), "surrendered")),
)  # fmt: skip
