"""Starting and ending a fight."""

from typing import Literal

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.lineup import usual_tie
from tracker.engine.handlers.absence import bring_back
from tracker.engine.handlers.attacks import drop_attacks
from tracker.engine.handlers.initiative import begin_round
from tracker.engine.handlers.turns import advance, can_go_on
from tracker.engine.options import option
from tracker.engine.play import Handlers, Play
from tracker.engine.resolver import wounds
from tracker.engine.resolver.effects import wounds_that
from tracker.engine.resolver.tables import settle_all
from tracker.engine.resolver.triggers import fire
from tracker.refusal import Refusal
from tracker.text import listed


def start_fight(play: Play, order: orders.Start) -> None:
    state = play.state
    if state.fight:
        raise Refusal("A fight is already under way.")
    if not can_go_on(state):
        raise Refusal("Nobody is here to fight: add some with `pc`, `npc` or `load`.")
    bury(play)
    foes = [who for who in state.combatants.values() if who.side == "foes" and who.able and not who.hidden]
    named = listed(dict.fromkeys(who.stem or who.name for who in foes), most=3)
    play.emit(ev.FightBegan(order.title or state.encounter or named))
    begin_round(play)
    advance(play)


def end_fight(play: Play, _: orders.End) -> None:
    play.require_fight()
    drop_attacks(play)
    settle_all(play)
    for who in play.state.combatants:
        if play[who].stays:
            _stand_down(play, who)
        if play[who].stays or not play[who].gone:
            end_timed_conditions(play, who)
    play.emit(ev.FightEnded(tuple(who.id for who in play.state.combatants.values() if not who.stays)))
    bury(play)


def _stand_down(play: Play, who: int) -> None:
    if (
        play[who].withdrawn and not play[who].gone and play[who].side == "party"
    ):  # A foe who surrendered stays a captive.
        bring_back(play, who)
    if play[who].present:
        fire(play, who, "fight-ends")
        expire_at(play, who, "fight-ends")
    tie = usual_tie(play[who].kind, play[who].group)
    if play[who].tie != tie and option(play.state, "order") != "seating":
        play.emit(ev.Edited(who, tie=tie))


def expire_at(play: Play, who: int, moment: Literal["fight-ends", "rest"]) -> None:
    for wound in wounds_that(play.state, play[who], lambda rule: moment in rule.until):
        wounds.expire(play, who, wound)


def end_timed_conditions(play: Play, who: int) -> None:
    for condition in play[who].conditions:
        if condition.turns is not None:
            play.emit(ev.ConditionEnded(who, condition.name))


def bury(play: Play) -> None:
    for who in play.state.combatants.values():
        if who.gone and not who.buried and who.stays:
            play.emit(ev.Buried(who.id))


HANDLERS: Handlers = {orders.End: end_fight, orders.Start: start_fight}
