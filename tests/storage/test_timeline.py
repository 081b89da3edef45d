from random import Random

import pytest

from tests.storage.games import PLAYED, RULES, hit, hp, joins, make, texts
from tracker.combat import events as ev
from tracker.combat.evolve import replay
from tracker.combat.orders import Next
from tracker.combat.question import Question
from tracker.combat.state import State
from tracker.refusal import Refusal
from tracker.storage import timeline
from tracker.storage.save import Save


def test_undo_and_redo_name_their_step_and_survive_a_restart(path):
    with Save.for_writing(path) as save:
        assert [save.undo().text, save.undo().text] == ["hit 3", "hit 2"]
    with Save.for_writing(path) as save:
        assert (hp(save), save.timeline.undoable.text, save.timeline.redoable.text) == (1, "hit 1", "hit 2")
        assert [save.redo().text, save.redo().text] == ["hit 2", "hit 3"]
        assert texts(save) == PLAYED
        with pytest.raises(Refusal, match="nothing to redo"):
            save.redo()


def test_the_rules_cannot_be_undone(path):
    with Save.for_writing(path) as save:
        for _ in PLAYED[1:]:
            save.undo()
        with pytest.raises(Refusal, match="nothing to undo"):
            save.undo()
        assert save.timeline.state == replay(State(), RULES)


def test_a_rewind_is_one_step(path):
    with Save.for_writing(path) as save:
        step = save.rewind(3)
        assert (step.rewind, step.base, step.events) == (True, 3, ())
        assert (hp(save), save.timeline.line()) == (1, [1, 2, 3, 6])
        assert [each.number for each in save.timeline.backwards(4)] == [4, 3, 2, 1]
        assert save.undo() == step
        assert texts(save) == PLAYED


@pytest.mark.parametrize("number", [-1, 0, 6, 7])
def test_only_a_step_can_be_rewound_to(path, number):
    with Save.for_writing(path) as save:
        save.undo()
        with pytest.raises(Refusal, match=f"no step {number}"):
            save.rewind(number)


def random_events(rng, state):
    if state.pending:
        return (ev.Resumed(), *hit(rng.randrange(9)))
    asks = (ev.Asked(Question("roll", "Roll"), Next()),)
    adopts = (ev.RulesAdopted("Other", f"# {rng.randrange(3)}"),)
    return rng.choices([hit(rng.randrange(9)), joins(state.serial + 1), asks, adopts], [12, 1, 4, 1])[0]


@pytest.mark.parametrize("seed", range(3))
def test_random_play_matches_a_model_that_keeps_every_state(saves, seed):
    rng = Random(seed)
    save = Save.for_writing(make(saves / "long.toml", hits=0))
    lines, states = {2: [1, 2]}, {2: save.timeline.state}
    done, undone = [2], []
    for _ in range(600):
        move = rng.choices(["play", "undo", "redo", "rewind", "reopen"], [60, 14, 8, 2, 1])[0]
        if move == "undo" and done[1:]:
            undone.append(done.pop())
            assert save.undo().number == undone[-1]
        elif move == "redo" and undone:
            done.append(undone.pop())
            assert save.redo().number == done[-1]
        elif move == "reopen":
            save.close()
            save = Save.for_writing(save.path)
        else:
            base = rng.choice(list(states)[-20:]) if move == "rewind" else done[-1]
            events = () if move == "rewind" else random_events(rng, states[base])
            number = (save.rewind(base) if move == "rewind" else save.append("play", events)).number
            lines[number], states[number] = [*lines[base], number], replay(states[base], events)
            done.append(number)
            undone.clear()
        assert (save.timeline.state, save.timeline.line()) == (states[done[-1]], lines[done[-1]])
    save.close()
    reopened = Save.for_reading(save.path).timeline
    assert reopened.history.checkpoints
    assert all(reopened.state_at(number) == states[number] for number in rng.sample(list(states), len(states)))


def test_undo_in_a_long_save_replays_only_from_a_checkpoint(saves, monkeypatch):
    path = make(saves / "long.toml", hits=330)
    replayed = []
    monkeypatch.setattr(timeline, "replay", lambda state, events: replayed.append(events) or replay(state, events))
    with Save.for_writing(path) as save:
        save.undo()
        assert hp(save) == 329
    assert 0 < len(replayed) < 50
