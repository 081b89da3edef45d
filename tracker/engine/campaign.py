"""The larger steps of time: fights, rests and game sessions."""

from typing import Literal

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.lineup import usual_tie
from tracker.engine import wounds
from tracker.engine.absence import bring_back
from tracker.engine.attacks import drop_attacks
from tracker.engine.effects import wounds_that
from tracker.engine.initiative import begin_round
from tracker.engine.options import option
from tracker.engine.play import Play
from tracker.engine.tables import settle
from tracker.engine.triggers import fire
from tracker.engine.turns import advance, can_go_on
from tracker.refusal import Refusal
from tracker.text import listed


def start_fight(play: Play, order: orders.Start) -> None:
    state = play.state
    if state.fight:
        raise Refusal("A fight is already under way.")
    if not can_go_on(state):
        raise Refusal("Nobody is here to fight: add some with `pc`, `npc` or `load`.")
    _bury(play)
    foes = [who for who in state.combatants.values() if who.side == "foes" and who.able and not who.hidden]
    named = listed(dict.fromkeys(who.stem or who.name for who in foes), most=3)
    play.emit(ev.FightBegan(order.title or state.encounter or named))
    begin_round(play)
    advance(play)


def end_fight(play: Play, _: orders.End) -> None:
    play.require_fight()
    drop_attacks(play)
    _settle_all(play)
    for who in play.state.combatants:
        if play[who].stays:
            _stand_down(play, who)
        if play[who].stays or not play[who].gone:
            _end_timed_conditions(play, who)
    play.emit(ev.FightEnded(tuple(who.id for who in play.state.combatants.values() if not who.stays)))
    _bury(play)


def _stand_down(play: Play, who: int) -> None:
    if play[who].withdrawn and not play[who].gone and play[who].side == "party":  # A captive stays one.
        bring_back(play, who)
    if play[who].present:
        fire(play, who, "fight-ends")
        _expire(play, who, "fight-ends")
    tie = usual_tie(play[who].kind, play[who].group)
    if play[who].tie != tie and option(play.state, "order") != "seating":
        play.emit(ev.Edited(who, tie=tie))


def rest(play: Play, order: orders.Rest) -> None:
    if play.state.fight:
        raise Refusal("Nobody can rest in a fight: `end` it first.")
    drop_attacks(play)
    mending = True
    for _ in range(order.days):
        if mending:
            _settle_all(play)
        play.emit(ev.Rested(play.state.day + 1))
        # After an evening on which nothing happens, nothing will.
        mending = mending and _evening(play)


def _evening(play: Play) -> bool:
    """First everyone's saves and other rules, then the wounds whose time is up. True if anything happened."""
    resting, told = [who for who in play.state.combatants.values() if who.present], len(play.events)
    play.spend(len(resting))
    for who in resting:
        fire(play, who.id, "rest")
    for who in resting:
        _expire(play, who.id, "rest")
        wounds.count_down(play, who.id, who.wounds, "rest")
        _end_timed_conditions(play, who.id)
        if play[who.id].temp_hp:
            play.emit(ev.Edited(who.id, temp_hp=0))
    return len(play.events) > told


def new_session(play: Play, _: orders.NewSession) -> None:
    if not play.state.fight:
        _bury(play)
    play.emit(ev.SessionBegan(play.state.session + 1))


def _settle_all(play: Play) -> None:
    # A pick can bring another on an ally.
    while owing := [who.id for who in play.state.combatants.values() if who.owed and who.present]:
        settle(play, owing[0])


def _expire(play: Play, who: int, moment: Literal["fight-ends", "rest"]) -> None:
    for wound in wounds_that(play.state, play[who], lambda rule: moment in rule.until):
        wounds.expire(play, who, wound)


def _end_timed_conditions(play: Play, who: int) -> None:
    for condition in play[who].conditions:
        if condition.turns is not None:
            play.emit(ev.ConditionEnded(who, condition.name))


def _bury(play: Play) -> None:
    for who in play.state.combatants.values():
        if who.gone and not who.buried and who.stays:
            play.emit(ev.Buried(who.id))
