"""Conditions and tallies: what the GM puts on a combatant by name."""

from functools import partial

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Wound
from tracker.combat.editions import rules_in_force
from tracker.combat.length import Length
from tracker.combat.question import Question, TableLine
from tracker.dice.notation import parse
from tracker.engine.handlers.edits import changed_by
from tracker.engine.play import Handlers, Play, Scope
from tracker.engine.resolver import wounds
from tracker.engine.resolver.checks import passes_save
from tracker.engine.resolver.triggers import fire_wound
from tracker.engine.resolver.values import Reader
from tracker.game_time import DUNGEON_TURN, MINUTE
from tracker.refusal import Refusal
from tracker.rulebook.conditions import condition_called
from tracker.rulebook.model import WoundRule
from tracker.text import capitalised, listed

_MEANINGS_OF_TURN = (TableLine("rounds", "Rounds of a fight"), TableLine("dungeon", "Dungeon turns of ten minutes"))


def give_condition(play: Play, order: orders.GiveCondition) -> None:
    """Several who are named together share one roll of the length."""
    for who in order.who:
        if play[who].gone:
            raise Refusal(f"{play[who].name} is {play[who].status}.")
    rule, first = condition_called(rules_in_force(play.state), order.name), order.who[0]
    heal = order.heal
    if rule.heals and not heal:
        heal = str(max(0, play.ask_number(first, "HP regained each round") or 0) or "")
    model = Wound(0, rule.id, play.state.edition, condition=order.name, hit_each_turn=order.hit, heal_each_turn=heal)
    timed = _with_length(play, first, model, rule, order.length)
    if timed is None:
        return
    text = f"Save, or be {order.name}"
    for who in [who for who in order.who if not order.save or passes_save(play, who, text, order.save) is False]:
        condition = replace(timed, key=play.state.serial + 1)
        wounds.carry(play, who, condition)
        if new := play[who].wound(condition.key):
            fire_wound(play, who, new, rule.triggers.get("when-taken", ()))


def _with_length(play: Play, who: int, model: Wound, rule: WoundRule, length: Length | None) -> Wound | None:
    """None if the GM skips the question of what a turn is."""
    if length is None:
        if rule.lasts is None:
            return model
        throw = partial(play.throw_openly, purpose=wounds.how_long(rule, rule.lasts))
        number = Reader(play.state, Scope(who, model.edition), throw).value(rule.lasts.length)
        return wounds.lasting(model, number, rule.lasts.unit)
    unit = length.unit
    if unit == "turn":
        answers = tuple(line.numbers for line in _MEANINGS_OF_TURN)
        asked = Question("meaning", f"{length.dice} turns of which kind?", who, answers, rows=_MEANINGS_OF_TURN)
        if not (meaning := play.ask(asked, quietly=True).value):
            return None
        unit = "round" if meaning == "rounds" else "dungeon turn"
    number = max(1, play.throw_openly(parse(length.dice), f"{capitalised(model.condition)}, in {unit}s"))
    if unit == "dungeon turn":
        unit, number = "minute", number * DUNGEON_TURN // MINUTE
    return wounds.lasting(replace(model, unit=unit), number, unit)


def remove_condition(play: Play, order: orders.RemoveCondition) -> None:
    rule = condition_called(rules_in_force(play.state), order.name)
    like = Wound(0, rule.id, condition=order.name)
    found = {who: carried for who in order.who if (carried := wounds.twin_of(play[who], like, rule))}
    if not found:
        raise Refusal(f"{listed(play[who].name for who in order.who)}: no condition {order.name}.")
    for who, carried in found.items():
        wounds.remove(play, who, carried, "overruled")


def tally(play: Play, order: orders.Tally) -> None:
    for who in (play[who] for who in order.who):
        old, value = who.tallies.get(order.name), order.value
        if old is None and (value is None or (order.relative and value < 0)):
            have = f"They have: {listed(who.tallies)}." if who.tallies else "Start it with a number and no sign."
            raise Refusal(f"{who.name} has no tally of {order.name}. {have}")
        if value is not None and order.relative:
            value = changed_by(who, order.name, old or 0, value)
        play.emit(ev.Tallied(who.id, order.name, value))


HANDLERS: Handlers = {
    orders.GiveCondition: give_condition,
    orders.RemoveCondition: remove_condition,
    orders.Tally: tally,
}
