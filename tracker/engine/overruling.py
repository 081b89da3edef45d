"""The GM outranks the table: changing a combatant by hand. None of this triggers a table."""

from typing import Any, cast

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Absence, Combatant, Side
from tracker.combat.editions import rules_in_force
from tracker.combat.lineup import slot_of
from tracker.engine import hits, wounds
from tracker.engine.effects import wounds_that
from tracker.engine.initiative import enter, split_off
from tracker.engine.play import Play
from tracker.engine.recruiting import edition_with_table, is_taken
from tracker.engine.turns import pass_on_if_deserted
from tracker.refusal import Refusal
from tracker.rulebook.formula import STATS
from tracker.rulebook.model import Status
from tracker.text import folded

_OVERRULED = "the GM's word"


def set_field(play: Play, order: orders.Set) -> None:
    targets = order.who
    if order.field == "init":  # A group has one initiative.
        targets = tuple(dict.fromkeys(member.id for who in order.who for member in slot_of(play.state, who)))
    for who in targets:
        _set(play, play[who], order.field, order.value)


def _set(play: Play, who: Combatant, field: str, value: Any) -> None:
    if who.kind == "event" and field in ("hp", "max-hp", "temp-hp"):
        raise Refusal(f"{who.name} has no HP.")
    match field:
        case "status":
            _set_status(play, who, cast(Status, value))
        case "hp" if value > who.max_hp:
            raise Refusal(f"{who.name}'s maximum is {who.max_hp} HP: raise max-hp first.")
        case "max-hp":
            play.emit(ev.Edited(who.id, max_hp=value, hp=value if who.hp > value else None))
        case "name" if folded(value) != folded(who.name) and is_taken(play.state, value):
            raise Refusal(f"The name {value} is taken.")
        case "table":
            edition = edition_with_table(play.state, value, play.state.edition)
            play.emit(ev.Edited(who.id, table=value, table_edition=edition))
        case _ if field in rules_in_force(play.state).counters:
            play.emit(ev.CounterChanged(who.id, field, value))
        case _ if field in STATS:
            play.emit(ev.Edited(who.id, stats=who.stats | {field: value}))
        case _:
            play.emit(ev.Edited(who.id, **{field.replace("-", "_"): value}))


def _set_status(play: Play, who: Combatant, status: Status) -> None:
    if who.status == status == "dead":
        raise Refusal(f"{who.name} is already dead.")
    if who.absence in ("fled", "surrendered"):
        play.emit(ev.Edited(who.id, absence=""))
    play.emit(ev.StatusChanged(who.id, status, _OVERRULED))


def arm(play: Play, order: orders.Arm) -> None:
    for who in order.who:
        play.emit(ev.Edited(who, attacks=order.attacks, attack_bonus=order.bonus))


def revive(play: Play, order: orders.Revive) -> None:
    who = play[order.who]
    if who.status == "up":
        raise Refusal(f"{who.name} is already up.")
    _set_status(play, who, "up")
    for wound in wounds_that(play.state, who, lambda rule: rule.down):
        wounds.remove(play, who.id, wound, "overruled")
    if who.hp < order.hp and who.kind != "event":
        hits.heal(play, who.id, order.hp - who.hp)


def promote(play: Play, order: orders.Promote) -> None:
    who = play[order.who]
    if who.kind != "npc" or who.gone:
        raise Refusal(f"Only a living NPC can become a PC, and {who.name} is not one.")
    if who.side != "party":
        change_sides(play, orders.ChangeSides((who.id,), "party"))
    play.emit(ev.Edited(who.id, kind="pc", table="", hidden=False if who.hidden else None))


def change_sides(play: Play, order: orders.ChangeSides) -> None:
    first = play[order.who[0]]
    side: Side = order.side or ("foes" if first.side == "party" else "party")
    turning = tuple(who for who in order.who if play[who].side not in (side, "neither"))
    if not turning:
        raise Refusal(
            f"{first.name} takes no side." if first.kind == "event" else f"{first.name} is on that side already."
        )
    left_behind = {who.group for who in play.state.combatants.values() if who.id not in turning}
    if any(play[who].group in left_behind for who in turning):
        split_off(play, turning)
    by_side = play.state.fight is not None and play.state.fight.order == "side"
    shared = next((who.init for who in play.state.combatants.values() if who.side == side and who.able), None)
    for who in turning:
        play.emit(ev.Edited(who, side=side, init=shared if by_side else None))


def withdraw(play: Play, order: orders.Withdraw) -> None:
    """Mark them away, fled or surrendered."""
    turn = () if order.absence == "away" and not play.state.fight else play.fight.turn
    # With no names: the foes who are still up.
    leaving = order.who or tuple(
        who.id for who in play.state.combatants.values() if who.side == "foes" and who.able and not who.hidden
    )
    if not leaving:
        raise Refusal("No foe is left standing.")
    for who in (play[who] for who in leaving):
        if who.gone or who.absence:
            raise Refusal(f"{who.name} is already out: {who.absence or who.status}.")
        play.emit(ev.Edited(who.id, absence=cast(Absence, order.absence)))
        if order.absence != "away":
            wounds.set_status(play, who.id, "down")
    pass_on_if_deserted(play, leaving, turn)


def come_back(play: Play, order: orders.Return) -> None:
    returning = [who for who in order.who if play[who].absence]
    if not returning:
        raise Refusal(f"{play[order.who[0]].name} has not left.")
    for who in returning:
        was_away = play[who].absence == "away"
        play.emit(ev.Edited(who, absence=""))
        if not was_away:
            wounds.get_up(play, who)
    if play.state.fight:
        enter(play, [who for who in returning if not play[who].gone])


def remove(play: Play, order: orders.Remove) -> None:
    turn = play.state.fight.turn if play.state.fight else ()
    for who in order.who:
        play.emit(ev.Removed(who))
    pass_on_if_deserted(play, order.who, turn)
