"""From an order or an answer to the events of one record. Pure, but for the dice that it is handed."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.lineup import takes_turns
from tracker.combat.question import Question, Reply
from tracker.combat.state import State
from tracker.engine import (
    absence,
    adopting,
    attacks,
    campaign,
    checks,
    grouping,
    hits,
    initiative,
    morale,
    overruling,
    recruiting,
    striking,
    treating,
    turns,
)
from tracker.engine.naming import new_tags
from tracker.engine.past import Past
from tracker.engine.play import Play
from tracker.engine.replies import Recording, Unanswered, read_reply
from tracker.engine.steps import new_play
from tracker.refusal import Refusal

_HANDLERS: dict[type[orders.Order], Callable[[Play, Any], None]] = {
    orders.Act: turns.act,
    orders.Add: recruiting.add,
    orders.AdoptRules: adopting.adopt_rules,
    orders.ApplyAttacks: attacks.apply_attacks,
    orders.Arm: overruling.arm,
    orders.BringParty: recruiting.bring_party,
    orders.ChangeSides: grouping.change_sides,
    orders.CheckMorale: morale.check_morale,
    orders.Cure: treating.cure,
    orders.Do: treating.do,
    orders.End: campaign.end_fight,
    orders.FreeEntries: adopting.free_entries,
    orders.GiveCondition: treating.give_condition,
    orders.GiveTempHp: hits.give_temp_hp,
    orders.GiveWound: treating.give_wound,
    orders.Heal: hits.heal_all,
    orders.Hit: hits.hit_all,
    orders.Hold: turns.hold,
    orders.MakeAttacks: attacks.make_attacks,
    orders.Move: grouping.move,
    orders.NewSession: campaign.new_session,
    orders.Next: turns.next_turn,
    orders.Note: adopting.note,
    orders.Promote: grouping.promote,
    orders.Regroup: grouping.regroup,
    orders.Remove: absence.remove,
    orders.RemoveCondition: treating.remove_condition,
    orders.RemoveWound: treating.remove_wound,
    orders.Rest: campaign.rest,
    orders.Return: absence.come_back,
    orders.Revive: overruling.revive,
    orders.RollDice: checks.roll_dice,
    orders.Set: overruling.set_field,
    orders.SetOption: adopting.set_option,
    orders.Start: campaign.start_fight,
    orders.Surprise: turns.surprise,
    orders.Withdraw: absence.withdraw,
}


def decide(state: State, order: orders.AnyOrder, rng: Random | None, past: Past) -> list[ev.AnyEvent]:
    """The events of a new order. With no dice to roll, it stops at the first roll: that is a preview."""
    if state.pending and not isinstance(order, orders.Note | orders.RollDice):
        raise Refusal(f"Answer the question first. {state.pending.question.text}")
    play, replies, question = _play_out(state, order, (), rng, past)
    return [*play.events, ev.Asked(question, order, replies)] if question else play.events


def answer(state: State, text: str, rng: Random, past: Past) -> list[ev.AnyEvent]:
    """The events that follow from an answer: the order is run again from its start, with one more reply."""
    pending = state.pending
    if pending is None:
        raise Refusal("No question is open.")
    reply = read_reply(pending.question, text, rng)
    so_far, _, reached = _play_out(pending.before, pending.order, pending.replies, None, past)
    if reached is None or reached.kind != pending.question.kind or so_far.state != replace(state, pending=None):
        raise Refusal("This question no longer follows from its command: `undo`, and give the command again.")
    play, replies, question = _play_out(pending.before, pending.order, (*pending.replies, reply), rng, past)
    events = [ev.Resumed(), *play.events[len(so_far.events) :]]
    return [*events, ev.Asked(question, replies=replies[len(pending.replies) :])] if question else events


def _play_out(
    state: State, order: orders.AnyOrder, replies: Sequence[Reply], rng: Random | None, past: Past
) -> tuple[Play, tuple[Reply, ...], Question | None]:
    recording = Recording(replies, rng)
    play = new_play(state, recording)
    try:
        if isinstance(order, orders.Strike):
            striking.strike(play, past, order)
        else:
            _HANDLERS[type(order)](play, order)
        if any(isinstance(event, ev.StatusChanged) for event in play.events):
            _after_rising_and_falling(play)
    except Unanswered as stop:
        return play, tuple(recording.replies), stop.question
    return play, (), None


def _after_rising_and_falling(play: Play) -> None:
    """Someone back from the grave needs a tag and an initiative; a death may shake a side."""
    for who in play.state.combatants.values():
        if not who.tag and not who.buried:
            play.emit(ev.Edited(who.id, tag=new_tags(play.state, who.name, 1)[0]))
    fight = play.state.fight
    if fight:
        risen = [who.id for who in play.state.combatants.values() if takes_turns(who) and who.init is None]
        if risen and fight.order != "seating":
            initiative.enter(play, risen)
        morale.remind(play)
