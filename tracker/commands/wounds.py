"""The commands for questions, wounds and conditions."""

from msgspec.structs import replace

from tracker import limits
from tracker.combat import orders
from tracker.commands.command import Command
from tracker.commands.parsed_line import Answer, Context
from tracker.commands.targets import one, several
from tracker.commands.words import Words
from tracker.engine.resolver.body import SIDES
from tracker.text import clean_name, folded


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


COMMANDS = (
    Command("answer ANSWER", "answer roll", "Answer the open question, or roll, skip or later", answer),
    Command("cond WHO CONDITION [TURNS]", "cond wick poisoned 2", "Give a condition; -NAME removes it", cond),
    Command("do WHO ACTION", "do odo help", "Take an action that a wound offers", do),
    Command("cure WHO CARRIED", "cure odo flesh", "Heal a wound by magic", cure),
    Command("wound WHO WOUND [left|right] [AMOUNT]", "wound odo eye left", "Give a wound; -ID removes it",
            wound),
)  # fmt: skip
