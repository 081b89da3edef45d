"""One clock, which does not freeze when a fight ends."""

import pytest

FIGHT = "pc Odo 9 20; pc Wick 9 15; npc Orc 5 5; start"
BLEEDING = """
extends = "classic"

[wounds.bleeding-out]
lasts = "3 rounds"
down = true
when-over.status = "dead"
actions.bind = { clear = "this" }

[pcs]
when-hit = { if = "hp = 0", wound = "bleeding-out" }
"""


@pytest.fixture
def bleeding(new_game, tmp_path):
    (tmp_path / "bleeding.toml").write_text(BLEEDING, encoding="utf-8")
    return new_game(f"option dice none; {FIGHT}; hit wick 9", "bleeding.toml")


@pytest.mark.parametrize(
    ("script", "day", "seconds"),
    [
        (f"{FIGHT}; next; next; next", 1, 10),
        (f"option round 1m; {FIGHT}; next; next; next", 1, 60),
        (f"{FIGHT}; next; next; next; end", 1, 600),
        ("wait", 1, 600),
        ("wait 3 rounds; wait 2 turns; wait 1 hour", 1, 4830),
        ("wait 1h30m; wait 1.5 hours; wait 0.5h", 1, 12600),
        ("wait 25 hours", 2, 3600),
        ("wait 2 weeks", 15, 0),
        ("wait 5 hours; rest", 2, 0),
    ],
)
def test_the_clock(new_game, script, day, seconds):
    t = new_game(script)
    assert (t.json["day"], t.json["time"]) == (day, seconds)


def test_nobody_waits_in_a_fight(new_game):
    assert "`end` it first" in new_game(FIGHT).refuses("wait")


def test_short_conditions_end_with_the_fight_and_long_ones_go_on(new_game):
    t = new_game(f"{FIGHT}; cond odo blessed 6; cond odo hasted 100; cond wick paralysed 30 minutes; end")
    assert (t.conditions("Odo"), t["Wick"]["conditions"][0]["seconds"]) == ({"hasted": 40}, 1200)


def test_waiting_says_what_ran_out(new_game):
    t = new_game("pc Odo 9; cond odo torch; wait 50 minutes")
    assert list(t.conditions("Odo")) == ["torch"]
    assert "torch" in t.play("wait")[-1]
    assert not t.conditions("Odo")


def test_time_stops_for_one_who_is_away(new_game):
    assert list(new_game("pc Odo 9; cond odo torch; away odo; wait 2 days; back odo").conditions("Odo")) == ["torch"]


@pytest.mark.parametrize("later", ["wait", "rest", "rest 30"])
def test_a_death_clock_runs_on_after_the_fight(bleeding, later):
    assert "Wick is still in danger" in bleeding.play("end")[-1]
    assert bleeding.has("Wick", "status") == "down"
    bleeding.play(later)
    assert bleeding.has("Wick", "status") == "dead"


def test_the_party_can_act_before_time_passes(bleeding):
    bleeding.play("end; wait 1 round; do wick bind; wait")
    assert bleeding.has("Wick", "status") == "up"


def test_the_dying_roll_their_death_saves_through_a_rest(new_game):
    t = new_game(f"{FIGHT}; hit wick 9; end; rest; 2; 3; 4", "death-saves")
    assert t.has("Wick", "status") == "dead"


def test_outside_a_fight_a_friend_holds_the_wound_shut(new_game):
    t = new_game(f"{FIGHT}; wound wick disembowelled; end; wait 1 hour")
    assert (t.asked, t.has("Wick", "status")) == (None, "up")


def test_a_long_wait_is_refused_quickly_past_its_limit(new_game):
    assert "at most 1,000 days" in new_game().refuses("wait 200 weeks")


def test_initiative_afresh_each_round(new_game):
    t = new_game("option reroll yes; pc Ann 9; pc Bo 9; start; 15; 3; next; next; 2; 9")
    assert t.turn == (2, "Bo")
