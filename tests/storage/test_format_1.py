"""A save that every later version must open. Never edit or remake the file: a new event needs a fixture of its own."""

import shutil
from pathlib import Path

import pytest

from tracker.game import Game
from tracker.storage.save import Save
from tracker.views.json_state import state_json
from tracker.views.log.sentences import narrate_step


@pytest.fixture
def game(tmp_path):
    copy = Path(shutil.copy(Path(__file__).with_name("format-1.toml"), tmp_path))
    with Save.for_writing(copy) as save:
        yield Game(save)


def wounds(who):
    return [(wound["id"], wound.get("side") or wound.get("amount")) for wound in who["wounds"]]


def test_it_holds_every_event_of_the_first_release(game):
    assert len({type(event) for record in game.timeline.records() for event in record.events}) == 47


def test_its_state(game):
    state = state_json(game.state)
    assert (state["rules"], state["session"], state["day"], state["used"]) == ("Ours", 2, 2, {"deadly": [4]})
    assert (state["round"], state["turn"]) == (1, ["Odo"])
    assert (state["question"]["who"], state["question"]["answers"]) == ("Wick", ["1", "2", "3", "5", "6"])
    assert [(who["name"], who["status"], who["hp"], who["init"], wounds(who)) for who in state["combatants"]] == [
        ("Odo", "up", 0, 15, [("leg-disabled", "left"), ("blind", None)]),
        ("Wick", "up", 0, 8, [("fingers", 2), ("lost-memories", None)]),
        ("Brenna", "up", 9, 6, []),
        ("Wolf 1", "up", 5, 4, []),
        ("Wolf 2", "up", 5, 4, []),
        ("Hob", "up", 0, None, [("singed", None)]),
        ("Sela", "dead", 0, None, []),
    ]
    odo, _, brenna, *_, hob, sela = state["combatants"]
    assert (odo["counters"]["death-dice"], odo["conditions"]) == (2, [{"name": "cursed", "turns": None}])
    assert (brenna["temp_hp"], hob["absence"], sela["buried"]) == (2, "away", True)


def test_its_question_can_be_answered(game):
    game.play("answer 3")
    assert (game.state.pending, wounds(state_json(game.state)["combatants"][1])[-1]) == (None, ("deaf", None))


def test_its_history_can_be_told(game):
    steps = map(game.timeline.step, game.timeline.line())
    assert "No body can be recovered." in [told.text for step in steps for told in narrate_step(game.timeline, step)]
