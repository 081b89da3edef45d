"""Morale: a reminder that never blocks, and the roll."""

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Combatant, Side
from tracker.dice.notation import parse
from tracker.engine.play import Play
from tracker.refusal import Refusal

_DICE = parse("2d6")
_SIDES: tuple[Side, ...] = ("foes", "party")


def remind(play: Play) -> None:
    """At a side's first death and when half are out, if it has NPCs left who might run."""
    for side in _SIDES:
        members = [who for who in play.state.combatants.values() if who.side == side and _in_the_fight(who)]
        if not any(who.able and who.kind == "npc" for who in members):
            continue
        if any(who.status == "dead" for who in members) and f"{side} first-death" not in play.fight.reminded:
            play.emit(ev.MoraleDue(side, "first-death"))
        if 2 * sum(not who.able for who in members) >= len(members) and f"{side} half-out" not in play.fight.reminded:
            play.emit(ev.MoraleDue(side, "half-out"))


def _in_the_fight(who: Combatant) -> bool:
    return not who.buried and not who.hidden and who.absence != "away"


def check_morale(play: Play, order: orders.CheckMorale) -> None:
    """One roll for each group and score."""
    sides = (play.state.fight.morale_due if play.state.fight else ())[:1] or ("foes",)
    unasked = [who for who in play.state.combatants.values() if who.side in sides and who.kind == "npc"]
    standing = [who for who in [play[who] for who in order.who] or filter(_in_the_fight, unasked) if who.able]
    if not standing:
        raise Refusal("Nobody there is up to check morale.")
    if not any(isinstance(who.morale, int) for who in standing):
        score = play.ask_number(standing[0].id, "Morale score (2 to 12)")
        for who in standing if score is not None else ():
            play.emit(ev.Edited(who.id, morale=score))
    groups: dict[tuple[int, int], list[int]] = {}
    for who in (play[who.id] for who in standing):
        if isinstance(who.morale, int):
            groups.setdefault((who.group, who.morale), []).append(who.id)
    for (_, needed), members in groups.items():
        thrown = play.throw(_DICE)
        play.emit(ev.MoraleRolled(tuple(members), needed, thrown.faces, thrown.total <= needed))
