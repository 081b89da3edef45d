"""`cond`: giving and removing conditions."""

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Combatant, Condition
from tracker.engine.play import Handlers, Play
from tracker.refusal import Refusal
from tracker.text import folded, listed


def give_condition(play: Play, order: orders.GiveCondition) -> None:
    for who in order.who:
        if play[who].gone:
            raise Refusal(f"{play[who].name} is {play[who].status}.")
        name = _condition_called(play[who], order.name) or order.name
        play.emit(ev.ConditionGiven(who, Condition(name, order.turns, fresh=True)))


def remove_condition(play: Play, order: orders.RemoveCondition) -> None:
    bearers = {who: name for who in order.who if (name := _condition_called(play[who], order.name))}
    if not bearers:
        raise Refusal(f"{listed(play[who].name for who in order.who)}: no condition {order.name}.")
    for who, name in bearers.items():
        play.emit(ev.ConditionEnded(who, name))


def _condition_called(who: Combatant, name: str) -> str:
    return next((each.name for each in who.conditions if folded(each.name) == folded(name)), "")


HANDLERS: Handlers = {orders.GiveCondition: give_condition, orders.RemoveCondition: remove_condition}
