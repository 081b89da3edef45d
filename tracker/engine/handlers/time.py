"""Time between fights: rests and game sessions."""

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.engine.handlers.attacks import drop_attacks
from tracker.engine.handlers.fights import bury, end_timed_conditions, expire_at
from tracker.engine.play import Handlers, Play
from tracker.engine.resolver import wounds
from tracker.engine.resolver.tables import settle_all
from tracker.engine.resolver.triggers import fire
from tracker.refusal import Refusal


def rest(play: Play, order: orders.Rest) -> None:
    if play.state.fight:
        raise Refusal("Nobody can rest in a fight: `end` it first.")
    drop_attacks(play)
    mending = True
    for _ in range(order.days):
        if mending:
            settle_all(play)
        play.emit(ev.Rested(play.state.day + 1))
        # Once an evening changes nothing, the later ones cannot either.
        mending = mending and _evening(play)


def _evening(play: Play) -> bool:
    """First everyone's saves and other rules, then the wounds whose time is up. True if anything happened."""
    resting, told = [who for who in play.state.combatants.values() if who.present], len(play.events)
    play.spend(len(resting))
    for who in resting:
        fire(play, who.id, "rest")
    for who in resting:
        expire_at(play, who.id, "rest")
        wounds.count_down(play, who.id, who.wounds, "rest")
        end_timed_conditions(play, who.id)
        if play[who.id].temp_hp:
            play.emit(ev.Edited(who.id, temp_hp=0))
    return len(play.events) > told


def new_session(play: Play, _: orders.NewSession) -> None:
    if not play.state.fight:
        bury(play)
    play.emit(ev.SessionBegan(play.state.session + 1))


HANDLERS: Handlers = {orders.NewSession: new_session, orders.Rest: rest}
