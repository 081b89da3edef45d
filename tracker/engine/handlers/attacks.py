"""NPCs' attack rolls. The damage waits until the GM applies it."""

import re

from tracker import limits
from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Combatant
from tracker.combat.figures import THAC0_AT_NO_BONUS
from tracker.dice.notation import hit_dice, parse
from tracker.engine.options import option
from tracker.engine.play import Handlers, Play
from tracker.engine.resolver.checks import D20, check
from tracker.engine.resolver.effects import itemised
from tracker.engine.resolver.hits import hit, require_target
from tracker.refusal import Refusal

_BOTH_WAYS = re.compile(r"\[\s*(\d{1,3})\s*\]")
_LEADING = re.compile(r"-?\d+")


def make_attacks(play: Play, order: orders.MakeAttacks) -> None:
    require_target(play[order.target], "attacked")
    fight = play.state.fight
    losing_the_turn = fight.passed.intersection(fight.turn) if fight else frozenset()
    attackers = [play[who] for who in order.who if play[who].able and who not in (order.target, *losing_the_turn)]
    if not attackers:
        raise Refusal("Nobody there is up and able to attack.")
    if not any(who.attacks for who in attackers):
        raise Refusal(f"{attackers[0].name} has no attack: give one, as in `set WHO attack d6`.")
    if (
        len(play.state.landed) + sum(attack.count for who in attackers for attack in who.attacks)
        > limits.WAITING_ATTACKS
    ):
        raise Refusal(f"At most {limits.WAITING_ATTACKS:,} attacks can be rolled and wait to be applied.")
    if _armour(play, play[order.target]) is None:
        ac = play.ask_number(order.target, "Armour class")
        if ac is None:
            return
        play.emit(ev.Edited(order.target, ac=ac))
    for who in attackers:
        _attack(play, who, play[order.target])


def _attack(play: Play, who: Combatant, target: Combatant) -> None:
    needed, armour = _armour(play, target) or (0, "")
    bonus = _attack_bonus(who)
    extras = [ev.Modifier("Attack bonus", bonus)] if bonus else []
    for exposed in itemised(play.state, target).get("to-be-hit", []):
        extras.append(ev.Modifier(f"{target.name}: {exposed.source.lower()}", exposed.amount))
    for attack in who.attacks:
        for _ in range(attack.count):
            checked = check(play, who.id, "attack", D20, needed=needed, extras=tuple(extras))
            if checked.success:
                thrown = play.throw(parse(attack.damage))
                damage = max(1, thrown.total)
                play.emit(ev.Attacked(checked, target.id, armour, attack.name, damage, attack.damage, thrown.faces))
            else:
                play.emit(ev.Attacked(checked, target.id, armour, attack.name))


def _armour(play: Play, who: Combatant) -> tuple[int, str] | None:
    """The total that hits them, and their AC as it was read."""
    text = "" if who.ac is None else str(who.ac)
    if both := _BOTH_WAYS.search(text):
        return int(both[1]), f"AC {text}"
    if not (leading := _LEADING.match(text)):
        return None
    ac, way = int(leading[0]), option(play.state, "armour")
    if way == "descending" or (way == "auto" and ac < 10):
        return THAC0_AT_NO_BONUS - ac, f"descending AC {ac}"
    return ac, f"AC {ac}"


def _attack_bonus(who: Combatant) -> int:
    """As given, or else from hit dice, as on the classic monster table."""
    if who.attack_bonus is not None or not who.hd:
        return who.attack_bonus or 0
    dice = hit_dice(who.hd)
    rank = dice.count + (dice.bonus > 0)
    return max(0, rank - 1) if rank <= 8 else min(14, 8 + (rank - 10) // 2)


def apply_attacks(play: Play, _: orders.ApplyAttacks) -> None:
    landed = play.state.landed
    if not landed:
        raise Refusal("No attack is waiting to be applied.")
    play.emit(ev.AttacksClosed(applied=True))
    for each in landed:
        hit(play, each.target, each.damage, by=each.by)


def drop_attacks(play: Play) -> None:
    if play.state.landed:
        play.emit(ev.AttacksClosed(applied=False))


HANDLERS: Handlers = {orders.ApplyAttacks: apply_attacks, orders.MakeAttacks: make_attacks}
