"""The commands for turns, morale and the passing of time."""

from tracker import limits
from tracker.combat import orders
from tracker.commands.intents import Context, Rewind
from tracker.commands.targets import one, several
from tracker.commands.words import Words
from tracker.engine.striking import last_hit_on
from tracker.refusal import Refusal
from tracker.text import clean_name


def some_or_none(words: Words, context: Context) -> tuple[int, ...]:
    return several(words, context) if words else ()


def start(words: Words, context: Context) -> orders.Start:
    return orders.Start(clean_name(words.rest("a title"), "A title") if words else "")


def move(words: Words, context: Context) -> orders.Move:
    who = several(words, context, then=2)[0]
    where = words.keyword("before or after")
    if where not in ("before", "after"):
        raise Refusal("Say before or after, as in `move ogre before odo`.")
    return orders.Move(who, several(words, context)[0], where == "after")


def join(words: Words, context: Context) -> orders.Regroup:
    return orders.Regroup(several(words, context, then=1), several(words, context)[0])


def rest(words: Words, context: Context) -> orders.Rest:
    return orders.Rest(words.number("the number of days", 1, limits.REST_DAYS) if words else 1)


def strike(words: Words, context: Context) -> orders.Strike:
    numbers = words.peek().replace("#", "").split("-")
    if not all(number.isdigit() for number in numbers) or len(numbers) > 2:
        return orders.Strike(
            (last_hit_on(context.timeline, one(words, context) if words else None),), context.timeline.head
        )
    words.text("")
    ends = [limits.whole_number(number, "A hit's number", 1) for number in numbers]
    if max(ends) - min(ends) >= limits.HITS_STRUCK:
        raise Refusal(f"At most {limits.HITS_STRUCK} hits can be struck at once.")
    return orders.Strike(tuple(range(min(ends), max(ends) + 1)), context.timeline.head)


def rewind(words: Words, context: Context) -> Rewind:
    step = words.number("a step's number", 1)
    if step == context.timeline.head:
        raise Refusal("That is where the game stands now.")
    return Rewind(context.timeline.step(step).number)
