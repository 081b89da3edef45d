"""`roll`: dice for nobody, or for a combatant."""

from tracker.combat import orders
from tracker.dice.notation import parse
from tracker.engine.play import Handlers, Play
from tracker.engine.resolver.checks import check
from tracker.refusal import Refusal


def roll_dice(play: Play, order: orders.RollDice) -> None:
    dice = parse(order.dice)
    if not dice.pools:
        raise Refusal("Give dice to roll, such as 2d6+1.")
    if not order.who:
        play.throw_openly(dice, "")
        return
    needed = play[order.who].save if order.purpose == "save" else None
    play.emit(check(play, order.who, order.purpose, dice, needed=needed, hand=order.hand))


HANDLERS: Handlers = {orders.RollDice: roll_dice}
