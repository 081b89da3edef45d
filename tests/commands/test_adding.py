"""The figures of `pc` and `npc`, and how they come out as JSON."""

import pytest


def test_words_ignore_case_and_order(new_game):
    t = new_game(
        "OPTION Rules DEATH-SAVES; NPC Orc Level 3 HP 2D4 X2 ALLY Table PC; HIT ORC1 D4; Kill ORC2", faces=[1] * 5
    )
    assert t.has("Orc 1", "hp", "max_hp", "level", "side") == (1, 2, 3, "party")


def test_bare_numbers_are_hp_and_then_initiative(new_game):
    assert new_game("pc Odo 9 11").has("Odo", "hp", "init") == (9, 11)


@pytest.mark.parametrize(
    ("script", "hp"),
    [("npc Orc x2 hd 2+1", [13, 3]), ("option hit-die 6; npc Orc x2 hd 1-1", [5, 5]), ("npc Orc x2 hp d6-6", [1, 1])],
)
def test_hp_are_rolled_for_each(new_game, script, hp):
    t = new_game(script, faces=[6, 6, 1, 1])
    assert [t.has(name, "hp") for name in t.names] == hp


@pytest.mark.parametrize(
    ("typed", "ac"), [("", None), ("ac -1", -1), ("ac 6 [13]", "6 [13]"), ('ac "as chain"', "as chain")]
)
def test_armour_class_stays_as_given(new_game, typed, ac):
    assert new_game(f"npc Orc hp 1 {typed}").has("Orc", "ac") == ac


def test_a_name_that_is_taken_gets_the_next_free_number(new_game):
    assert new_game('pc Orc hp 1; npc "Orc 3" hp 1; npc Orc x2 hp 1').names == ["Orc", "Orc 3", "Orc 2", "Orc 4"]
