"""Damage and healing."""

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Blow, Combatant
from tracker.combat.lineup import acting
from tracker.dice.notation import Dice, parse
from tracker.engine.options import option
from tracker.engine.play import Impact, Play
from tracker.engine.tables import settle
from tracker.engine.triggers import fire
from tracker.engine.wounds import names_of
from tracker.refusal import Refusal


def require_target(who: Combatant, verb: str) -> None:
    if who.kind == "event":
        raise Refusal(f"{who.name} has no HP.")
    if not who.present:
        raise Refusal(f"{who.name} is {_why_absent(who)}, and cannot be {verb}.")


def _why_absent(who: Combatant) -> str:
    return who.status if who.gone else who.absence


def amount_dice(text: str) -> Dice:
    dice = parse(text)
    if dice.high < 0 or text.startswith(("-", "−")):
        raise Refusal("An amount cannot be negative.")
    return dice


def hit_all(play: Play, order: orders.Hit) -> None:
    amount = _shared_amount(play, order.who, order.dice, "hit", "Damage")
    actors = acting(play.state)
    by = order.by or (actors[0].id if len(actors) == 1 else 0)
    for who in order.who:
        halved = who in order.half
        hit(play, who, amount // 2 if halved else amount, by=by, halved=halved)


def heal_all(play: Play, order: orders.Heal) -> None:
    amount = _shared_amount(play, order.who, order.dice, "healed", "Healing")
    for who in order.who:
        heal(play, who, amount)


def give_temp_hp(play: Play, order: orders.GiveTempHp) -> None:
    amount = _shared_amount(play, order.who, order.dice, "given HP", "Temporary HP")
    for who in order.who:
        play.emit(ev.Edited(who, temp_hp=amount))


def _shared_amount(play: Play, targets: tuple[int, ...], dice: str, verb: str, purpose: str) -> int:
    for who in targets:
        require_target(play[who], verb)
    return max(0, play.throw_openly(parse(dice), purpose))


def hit(play: Play, who: int, amount: int, *, by: int = 0, halved: bool = False) -> None:
    if amount <= 0:
        play.emit(ev.Said(f"{play[who].name} takes no damage.", who))
        return
    settle(play, who)
    if not play[who].present:  # Since the order was given: shoved into an earlier blow, say.
        play.emit(ev.Said(f"{play[who].name} is already {_why_absent(play[who])}.", who))
        return
    # A hit that a rule passes on belongs to the hit that set it off.
    with play.part_of(play.hit or play.state.hits + 1):
        damage = approach(play, who, amount)
        if damage:
            land(play, who, damage, extra=damage - amount, by=by, halved=halved)


def approach(play: Play, who: int, amount: int) -> int:
    """The damage once the rules have added to it; 0 if nothing is left to land."""
    if shields := names_of(play.state, play[who], lambda rule: rule.invincible):
        play.emit(ev.Said(f"The hit does nothing to {play[who].name}: {shields[0].lower()}.", who))
        return 0
    impact = Impact(_blow(play, who, amount))
    fire(play, who, "before-hit", impact)
    if play[who].gone:
        return 0
    if impact.stopped or impact.blow.damage <= 0:
        play.emit(ev.Said(f"{play[who].name} takes no damage.", who))
        return 0
    return impact.blow.damage


def land(play: Play, who: int, damage: int, *, extra: int = 0, by: int = 0, halved: bool = False) -> None:
    target, blow = play[who], _blow(play, who, damage)
    hp = max(0, target.hp - max(0, damage - target.temp_hp))
    play.emit(ev.Damaged(who, damage, hp, max(0, target.temp_hp - damage), blow.excess, extra, halved, by))
    fire(play, who, "when-hit", Impact(blow))


def _blow(play: Play, who: int, damage: int) -> Blow:
    target = play[who]
    blow = Blow(damage, max(0, damage - target.hp - target.temp_hp), damage, target.hp)
    return replace(blow, severity=blow.excess) if option(play.state, "severity") == "excess" else blow


def heal(play: Play, who: int, amount: int) -> None:
    play.emit(ev.Healed(who, amount, min(play[who].max_hp, play[who].hp + amount)))
    if amount > 0:
        fire(play, who, "when-healed")
