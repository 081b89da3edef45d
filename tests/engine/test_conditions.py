"""Conditions that act, and tallies."""

import pytest

FIGHT = "option dice none; pc Odo 9 20 ac 9; pc Wick 9 15; npc Troll hp 30 init 5 attack d6; start"


@pytest.mark.parametrize(
    "name", ["asleep", "sleeping", "paralysed", "Paralyzed", "held", "unconscious", "stunned", "petrified"]
)
def test_the_helpless_lose_their_turns_and_can_neither_attack_nor_flee(new_game, name):
    t = new_game(f"{FIGHT}; cond troll {name}")
    assert t.turns(3) == ["Wick", "Odo", "Wick"]
    assert "able to attack" in t.refuses("attack troll odo")
    assert "helpless" in t.refuses("flee troll")
    t.play(f"cond troll -{name}")
    assert t.turns(1) == ["Troll"]


def test_a_lost_turn_counts_towards_the_length(new_game):
    assert new_game(f"{FIGHT}; cond wick stunned 2").turns(5) == ["Troll", "Odo", "Troll", "Odo", "Wick"]


def test_any_other_name_is_only_a_reminder(new_game):
    assert new_game(f"{FIGHT}; cond wick soggy").turns(1) == ["Wick"]


def test_the_number_after_regen_is_hp_and_no_length(new_game):
    t = new_game(f"{FIGHT}; hit troll 20; cond troll regen 3")
    t.turns(14)
    assert (t.has("Troll", "hp"), list(t.conditions("Troll").values())) == (25, [None])


def test_a_hit_by_the_round_sets_off_the_wound_rules(new_game):
    t = new_game("pc Odo 2 5; npc Orc 5 9; start; cond odo burning hit 3; next")
    assert (t.has("Odo", "hp"), t.wounds("Odo")) == (0, ["flesh"])


@pytest.mark.parametrize(("length", "faces", "rounds"), [("3", [], 3), ("2d4 rounds", [1, 4], 5), ("1 round", [], 1)])
def test_a_length_can_be_dice(new_game, length, faces, rounds):
    t = new_game(FIGHT)
    t.play(f"cond wick held {length}", faces)
    assert t.conditions("Wick") == {"held": rounds}


@pytest.mark.parametrize(("answer", "left"), [("rounds", {"turns": 2}), ("dungeon", {"turns": None, "seconds": 1200})])
def test_a_length_in_turns_is_asked_about(new_game, answer, left):
    t = new_game(f"{FIGHT}; cond wick held 2 turns")
    assert t.asked == ("Wick", "rounds dungeon")
    assert "cannot be rolled" in t.refuses("answer roll")
    t.play(f"answer {answer}")
    assert t["Wick"]["conditions"] == [{"name": "held", **left}]


def test_a_save_spares_those_who_pass(new_game):
    t = new_game("npc Imp x3 hp 3 save 12")
    t.play("cond imp* asleep save", faces=[12, 11, 20])
    assert [bool(t.conditions(name)) for name in t.names] == [False, True, False]


def test_a_rule_file_gives_a_condition_effects(new_game, tmp_path):
    (tmp_path / "webs.toml").write_text('extends = "classic"\n[conditions.webbed]\nhelpless = true\n', encoding="utf-8")
    assert new_game(f"{FIGHT}; cond wick webbed", "webs.toml").turns(1) == ["Troll"]


def test_tallies(new_game):
    t = new_game("npc Shaman 9; tally shaman spells 3; tally shaman spells -1; tally shaman 4 darts")
    assert t["Shaman"]["counters"] == {"spells": 2, "darts": 4}
    assert "must stay from 0" in t.refuses("tally shaman spells -3")
    assert "no tally of spels" in t.refuses("tally shaman spels -1")
    t.play("tally shaman -darts")
    assert t["Shaman"]["counters"] == {"spells": 2}


def test_a_new_length_says_what_it_replaces(new_game):
    t = new_game("pc Ann 9; cond ann paralysed 3 hours")
    assert t.play("cond ann paralysed 1") == ["Ann is paralysed for 1 round (was 3 hours)."]


def test_a_figure_is_no_tally(new_game):
    assert "`set` changes it" in new_game("pc Ann 9").refuses("tally ann hp 3")
