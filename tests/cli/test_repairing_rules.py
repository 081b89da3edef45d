"""Damage inside the rules that a save holds, where the file is still good TOML."""

from pathlib import Path

import pytest

from tests.storage.games import edit
from tracker.storage.places import locate

PLAY = "pc Odo hp 9\nhit odo 2\n"
GENTLER = 'extends = "die-properly"\n[tables.severity]\n1-4.wound = "flesh"\n'
OWN_RULES = 'name = "Ours"\n[pcs]\nwhen-hit = { if = "hp = 0", status = "down" }\n[npcs]\n'


def repaired_files():
    return list(locate("game").parent.glob("*-repaired*"))


@pytest.mark.parametrize(("old", "new"), [(b"[wounds.flesh]", b"[wounds.fl"), (b"when-hit", b"when-hot")])
def test_damaged_rules_are_noticed_and_mended_from_the_shipped_set(tracker, old, new):
    tracker("run", "game", script=PLAY)
    edit(locate("game"), old, new)
    assert "the rules stored here cannot be read" in tracker("show", "game", status=1)
    assert "mended from the shipped die-properly" in tracker("repair", "game")
    assert "7 → 0 HP" in tracker("run", "game-repaired", script="hit odo 7")


def test_a_house_rule_elsewhere_in_the_rules_survives(tracker):
    Path("house.toml").write_text(
        'extends = "die-properly"\n[tables.severity]\n1-4.wound = "flesh"\n', encoding="utf-8"
    )
    tracker("run", "game", script="option rules house.toml\npc Odo hp 1")
    path = locate("game")
    before, _, after = path.read_bytes().rpartition(b"[wounds.flesh]")
    path.write_bytes(before + b"[wounds.fl" + after)
    tracker("repair", "game")
    assert "flesh wound" in tracker("run", "game-repaired", script="hit odo 4")


def test_rules_that_cannot_be_mended_are_not_guessed_at_but_can_be_named(tracker):
    Path("ours.toml").write_text(OWN_RULES, encoding="utf-8")
    tracker("new", "own", "--rules", "ours.toml")
    tracker("run", "own", script=PLAY)
    edit(locate("own"), b"when-hit", b"when-hot")
    assert "--rules" in tracker("repair", "own", status=1)
    assert repaired_files() == []
    assert "replaced with Ours" in tracker("repair", "own", "--rules", "ours.toml")
    assert "7/9" in tracker("show", "own-repaired")


def test_a_lost_first_input_is_replaced_with_the_named_rules(tracker):
    tracker("run", "game", script=PLAY)
    edit(locate("game"), b"rules-adopted", b"rules-ad")
    assert "--rules" in tracker("repair", "game", status=1)
    assert "now begins with the rules Classic" in tracker("repair", "game", "--rules", "classic")
    assert "7/9" in tracker("show", "game-repaired")
