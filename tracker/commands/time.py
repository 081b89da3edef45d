"""The commands for the time between fights."""

from tracker import limits
from tracker.combat import orders
from tracker.commands.command import Command, alone
from tracker.commands.parsed_line import Context
from tracker.commands.targets import several
from tracker.commands.words import Words


def rest(words: Words, context: Context) -> orders.Rest:
    return orders.Rest(words.number("the number of days", 1, limits.REST_DAYS) if words else 1)


COMMANDS = (
    Command("rest [DAYS]", "rest 7", "An evening's rest", rest),
    Command("session", "session", "Begin a new game session", alone(orders.NewSession())),
    Command("away WHO", "away wick", "Their player is absent: time stops for them",
            lambda words, context: orders.Withdraw(several(words, context), "away")),
    Command("back WHO", "back wick", "Return from being away, fled or surrendered",
            lambda words, context: orders.Return(several(words, context, absent_too=True))),
)  # fmt: skip
