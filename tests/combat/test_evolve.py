"""The fold from events to state, where play through commands does not reach."""

import pytest

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Combatant
from tracker.combat.evolve import Inconsistent, replay
from tracker.combat.question import Question, Reply
from tracker.combat.state import State

WHICH = Question("decision", "Which?")


def orc(who, number):
    return ev.Joined(Combatant(who, f"Orc {number}", "", "npc", "party", 4, 4, who, who, "Orc", number))


@pytest.mark.parametrize("event", [ev.Damaged(9, 1, 0), ev.Removed(9), ev.TurnBegan((1,)), ev.Asked(WHICH)])
def test_an_event_that_cannot_follow(event):
    with pytest.raises(Inconsistent):
        replay(State(), [orc(1, 1), event])


def test_the_earlier_state_is_left_as_it_was():
    before = replay(State(), [orc(1, 1)])
    after = replay(before, [ev.Damaged(1, 3, 1, hit=1), ev.CounterChanged(1, "luck", 2), orc(2, 2)])
    assert before == replay(State(), [orc(1, 1)])
    assert (after.combatants[1].hp, after.hits, after.last_hit, after.serial) == (1, 1, 1, 2)


def test_an_open_question_gathers_replies_and_keeps_the_state_before_its_order():
    before, first, second = replay(State(), [orc(1, 1)]), Reply("typed", "1"), Reply("skipped")
    asked = replay(before, [ev.Damaged(1, 4, 0), ev.Asked(WHICH, orders.Hit((1,), "4"), (first,))])
    pending = replay(asked, [ev.Resumed(), ev.Asked(WHICH, replies=(second,))]).pending
    assert (pending.before, pending.replies) == (before, (first, second))


def test_the_highest_number_of_those_who_stay_is_kept():
    events = [orc(1, 5), orc(2, 2), orc(3, 7), ev.FightBegan(""), ev.FightEnded((3,))]
    assert replay(State(), events).numbers == {"orc": 5}
