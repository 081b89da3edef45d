"""Settling the order of turns: by each one's roll, by side, by a check or by seats; and changing it by hand."""

from typing import cast

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Combatant
from tracker.combat.lineup import Slot, is_seated, slot_of, slots, takes_turns, usual_tie
from tracker.combat.state import TurnOrder
from tracker.dice.notation import parse
from tracker.engine.checks import saving_throw
from tracker.engine.options import option
from tracker.engine.play import Play
from tracker.refusal import Refusal

_SIDE_DIE = parse("d6")
_BEFORE_THE_ENEMY, _THE_ENEMY, _AFTER_THE_ENEMY = 3, 2, 1


def begin_round(play: Play) -> None:
    order, fight = cast(TurnOrder, option(play.state, "order")), play.fight
    afresh = order == "side" or order != fight.order
    waiting = [who for who in play.state.combatants.values() if takes_turns(who)]
    _assign(play, order, [who for who in waiting if who.init is None or (afresh and who.kind != "event")])
    play.emit(ev.RoundBegan(fight.round + 1, order))


def enter(play: Play, newcomers: list[int]) -> None:
    """Fit newcomers into a fight. Those whose place has already gone by wait for the next round."""
    fight = play.fight
    _assign(play, fight.order, [play[who] for who in newcomers if play[who].init is None], joining=True)
    if not fight.turn:
        return
    order = [[who.id for who in slot] for slot in slots(play.state)]
    now = next(place for place, slot in enumerate(order) if fight.turn[0] in slot)
    gone_by = {who for slot in order[: now + 1] for who in slot}
    if late := tuple(who for who in newcomers if who in gone_by and who not in fight.acted):
        play.emit(ev.TurnMissed(late))


def _assign(play: Play, order: TurnOrder, needing: list[Combatant], *, joining: bool = False) -> None:
    if order == "seating":
        return
    sharing: dict[int | str, Slot] = {}
    for who in needing:
        sharing.setdefault(who.side if order == "side" and who.kind != "event" else who.group, []).append(who)
    for members in sharing.values():
        known = [who.init for who in slot_of(play.state, members[0].id) if who.init is not None] if joining else []
        init = known[0] if known else _initiative(play, order, members)
        for who in members:
            if who.init != init:
                play.emit(ev.Edited(who.id, init=init))


def _initiative(play: Play, order: TurnOrder, members: Slot) -> int:
    first = next((who for who in members if who.kind == "pc"), members[0])
    if first.kind == "event":
        return 0
    if order == "side":
        purpose = f"Initiative for the {first.side}"
        if first.kind == "pc":
            return play.ask_roll(first.id, _SIDE_DIE, purpose) or 0
        return play.throw_openly(_SIDE_DIE, purpose, first.id)
    if order == "check":
        if first.side == "foes":
            return _THE_ENEMY
        quick = first.kind == "pc" and saving_throw(play, first.id, "Check to go before the enemy") == "pass"
        return _BEFORE_THE_ENEMY if quick else _AFTER_THE_ENEMY
    die = parse(option(play.state, "init-die"))
    dice = replace(die, bonus=die.bonus + first.init_bonus)
    if first.kind == "pc":
        return play.ask_number(first.id, "Initiative", dice) or 0
    return play.throw_openly(dice, "Initiative", first.id)


def move(play: Play, order: orders.Move) -> None:
    """Put a turn just before or after another, by giving it the same initiative and reordering the tie."""
    moving, beside = slot_of(play.state, order.who), slot_of(play.state, order.beside)
    if moving == beside:
        raise Refusal("They share a turn: `leave` takes one out of a group.")
    seated, init = is_seated(play.state), play[order.beside].init
    if init is None and not seated:
        raise Refusal(f"{play[order.beside].name} has no initiative yet. For a fixed order: `option order seating`.")
    tied = [slot for slot in slots(play.state) if slot != moving and (seated or any(w.init == init for w in slot))]
    if beside not in tied:
        raise Refusal(f"{play[order.beside].name} is not on the list.")
    tied.insert(tied.index(beside) + order.after, moving)
    tie = -1
    for slot, free in zip(tied, sorted(min(who.tie for who in slot) for slot in tied), strict=True):
        tie = max(tie + 1, free)
        for who in slot:
            play.emit(ev.Edited(who.id, tie=tie, init=init if slot is moving and not seated else None))
    where = "after" if order.after else "before"
    play.emit(ev.Noted(f"{play[order.who].name} now goes {where} {play[order.beside].name}."))


def regroup(play: Play, order: orders.Regroup) -> None:
    if order.host:
        host = play[order.host]
        for who in order.who:
            if play[who].side != host.side:
                raise Refusal(f"{play[who].name} is not on {host.name}'s side.")
            if host.init is None and play[who].init is not None:
                raise Refusal(f"{host.name} has no initiative to share yet.")
            play.emit(ev.Edited(who, group=host.group, tie=host.tie, init=host.init))
        return
    staying = {who.group for who in play.state.combatants.values() if who.id not in order.who}
    if len(order.who) == 1 and play[order.who[0]].group not in staying:
        raise Refusal(f"{play[order.who[0]].name} is not in a group.")
    split_off(play, order.who)


def split_off(play: Play, leaving: tuple[int, ...]) -> None:
    """Make them a group of their own."""
    group, first = play.state.serial + 1, play[leaving[0]]
    for who in leaving:
        play.emit(ev.Edited(who, group=group, tie=usual_tie(first.kind, group), init=first.init))
