"""A whole system of the common GLOG shape, of which no Python knows."""

from functools import partial
from pathlib import Path

import pytest

FIGHT = "pc Ann hp 4 init 5; pc Bo hp 4 init 9; start"
FATAL = f"{FIGHT}; hit ann 5; 3; 10; 2"


@pytest.fixture
def new_game(new_game):
    return partial(new_game, rules=Path(__file__).with_name("broken-bodies.toml"))


def test_an_injury_lasts_as_many_days_as_the_total(new_game):
    t = new_game(f"{FIGHT}; hit ann 6; 1; 3; left; end; rest 4")
    assert t.wounds("Ann") == ["mangled-arm:left"]
    t.play("rest")
    assert t.wounds("Ann") == []


@pytest.mark.parametrize(("d12", "status"), [(7, "up"), (8, "down")])
def test_injuries_add_to_the_next_roll(new_game, d12, status):
    t = new_game(f"{FIGHT}; hit ann 5; 3; 1; 4; hit ann 2; 3; {d12}; 6")
    assert (t.has("Ann", "status", "physical"), [wound["left"] for wound in t["Ann"]["wounds"]][:2]) == (
        (status, -2),
        [4, 6],
    )


def test_a_fatal_wound_kills_in_three_rounds(new_game):
    t = new_game(f"{FATAL}; next; do ann treat; fail; next")
    assert t.has("Ann", "status") == "down"
    t.play("next")
    assert t.has("Ann", "status") == "dead"


def test_an_ally_can_treat_it(new_game):
    t = new_game(f"{FATAL}; next; do ann treat; pass")
    assert (t.turns(1), t.wounds("Ann")) == (["Ann"], ["cracked-ribs"])


def test_with_no_ally_the_rounds_still_run_out(new_game):
    t = new_game(f"{FATAL}; kill bo")
    assert "cannot treat" in t.refuses("do ann treat")
    t.turns(4)
    assert t.has("Ann", "status") == "dead"


@pytest.mark.parametrize(("d20", "wounds"), [(9, ["addled"]), (10, [])])
def test_a_roll_waits_until_the_fight_ends(new_game, d20, wounds):
    t = new_game(f"{FIGHT}; hit ann 6; 4; 7; next; next; end")
    assert t.json["question"]["text"] == "Lasting harm: roll d20"
    t.play(f"answer {d20}")
    assert t.wounds("Ann") == wounds


def test_a_waived_length_waives_the_wound_and_by_hand_it_is_not_asked(new_game):
    t = new_game(f"{FIGHT}; hit ann 5; 3; 1; skip; wound bo cracked-ribs", faces=[5])
    assert (t.wounds("Ann"), t["Bo"]["wounds"][0]["left"], t.asked) == ([], 5, None)
