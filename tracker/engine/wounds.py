"""Giving and removing wounds, by the properties that their rules give them."""

from collections.abc import Callable
from typing import Literal, cast

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant, Wound
from tracker.combat.editions import rule_of, rules_at
from tracker.combat.question import Question
from tracker.combat.state import State
from tracker.engine.asking import rolled_value
from tracker.engine.body import sides_open_to
from tracker.engine.effects import wounds_that
from tracker.engine.play import Play, Scope
from tracker.engine.triggers import fire_wound
from tracker.engine.values import Reader, scope_of, wound_name
from tracker.rulebook.model import Status, WoundRule

Why = Literal["ended", "cured", "replaced", "spent", "overruled"]


def inflict(play: Play, scope: Scope, wound_id: str, amount: Callable[[], int | None]) -> None:
    """Give a wound as the rules do: ask where it falls and how bad it is, then fire `when-taken`."""
    rule = rules_at(play.state, scope.edition).wounds[wound_id]
    side = choose_side(play, scope.who, rule)
    if side is None:
        return
    part = _choose_part(play, scope.who, rule)
    size = amount() if rule.up_to else 0
    if size is None or (rule.up_to and size <= 0):
        return
    if new := carry(play, scope, rule, side, part, size):
        fire_wound(play, scope.who, new, rule.triggers.get("when-taken", ()), scope.impact)


def choose_side(play: Play, who: int, rule: WoundRule) -> str | None:
    """None when there is no such part left, or the GM waives the question."""
    if not rule.sided:
        return ""
    sides, part = sides_open_to(play.state, play[who], rule), rule.parts[0]
    if not sides:
        play.emit(ev.Said(f"{play[who].name} has no {part} left for that.", who))
        return None
    if len(sides) == 1:
        return sides[0]
    return play.ask(Question("chance", f"Which {part}?", who, tuple(sides)), quietly=True).value or None


def _choose_part(play: Play, who: int, rule: WoundRule) -> str:
    if len(rule.parts) < 2:
        return ""
    return play.ask(Question("decision", f"The {' or the '.join(rule.parts)}?", who, rule.parts), quietly=True).value


def carry(play: Play, scope: Scope, rule: WoundRule, side: str, part: str, amount: int) -> Wound | None:
    """Put a wound on its bearer. None when it only added to one that they had."""
    who = scope.who
    left = None
    if rule.lasts:
        left = rolled_value(play, scope, rule.lasts.length, f"{rule.lasts.unit.capitalize()}s that it lasts")
        left = None if left is None else max(1, left)
    same = [] if rule.stacks else [old for old in play[who].wounds if (old.id, old.side) == (rule.id, side)]
    new = None
    if same:
        total = max(same[0].amount, min(rule.up_to, same[0].amount + amount))
        play.emit(ev.WoundChanged(who, replace(same[0], amount=total, left=left, fresh=True)))
    else:
        part = part or "".join(rule.parts[:1])
        on_side = cast(Literal["", "left", "right"], side)
        amount = min(rule.up_to, amount)
        new = Wound(play.state.serial + 1, rule.id, scope.edition, on_side, part, amount, left=left, fresh=True)
        play.emit(ev.WoundTaken(who, new))
    if rule.down and play[who].status == "up":
        set_status(play, who, "down")
    for old in play[who].wounds:
        if old.id in rule.replaces and (not old.side or not side or old.side == side):
            remove(play, who, old, "replaced")
    return new


def remove(play: Play, who: int, wound: Wound, why: Why) -> None:
    if play[who].wound(wound.key) is None:
        return
    before = play.state
    play.emit(ev.WoundRemoved(who, wound.key, why))
    if rule_of(before, wound).down and not play[who].absence:
        get_up(play, who)
    for other in play[who].wounds:
        if _is_over(play.state, play[who], other) and not _is_over(before, play[who], other):
            remove(play, who, other, "ended")


def _is_over(state: State, who: Combatant, wound: Wound) -> bool:
    test = rule_of(state, wound).ends_when
    return test is not None and Reader(state, scope_of(who, wound)).holds(test)


def expire(play: Play, who: int, wound: Wound) -> None:
    """End a wound whose time is up."""
    if play[who].wound(wound.key) and not play[who].gone:
        remove(play, who, wound, "ended")
        fire_wound(play, who, wound, rule_of(play.state, wound).triggers.get("when-over", ()))


def count_down(play: Play, who: int, wounds: tuple[Wound, ...], unit: Literal["turn", "rest"]) -> None:
    for key in [wound.key for wound in wounds]:
        wound = play[who].wound(key)
        if wound is None or wound.left is None or play[who].gone or (unit == "turn" and wound.fresh):
            continue
        lasts = rule_of(play.state, wound).lasts
        if lasts and lasts.unit == unit:
            if wound.left > 1:
                play.emit(ev.WoundChanged(who, replace(wound, left=wound.left - 1)))
            else:
                expire(play, who, wound)


def get_up(play: Play, who: int) -> None:
    """Unless a wound still keeps them down."""
    if play[who].status == "down" and not wounds_that(play.state, play[who], lambda rule: rule.down):
        set_status(play, who, "up")


def set_status(play: Play, who: int, status: Status, cause: str = "") -> None:
    if play[who].status != status:
        play.emit(ev.StatusChanged(who, status, cause))


def names_of(state: State, who: Combatant, test: Callable[[WoundRule], object]) -> list[str]:
    return [wound_name(state, who, wound) for wound in wounds_that(state, who, test)]
