"""Encounters in and out of files, the bestiary, and another save's party."""

from pathlib import Path

import pytest

DEADLY = "deadly-consequences"
CRYPT = """
name = "The crypt"
[[pc]]
name = "Odo"
con = 9
[[npc]]
name = "Ghoul"
count = "d4"
hd = "2"
hidden = true
table = "ghoul"
[[npc]]
name = "Rat"
hp = [1, 3]
init = 4
ac = "7 [12]"
[tables.ghoul]
1-2 = { name = "It howls", new-wound = "hoarse" }
"""


@pytest.fixture(autouse=True)
def crypt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("crypt.toml").write_text(CRYPT)


def foes(t):
    return sorted(t.has(name, "name", "hp", "ac", "hidden") for name in t.names if t[name]["side"] == "foes")


def test_reinforcements_are_one_step_and_leave_a_pc_alone(new_game):
    t = new_game("pc Odo con 4 init 9; hit odo 1; start; load crypt", faces=[2, 1, 2, 3, 4, 20])
    assert [t.has(name, "hp") for name in t.names] == [3, 7, 3, 1, 3]
    assert t.turns(2) == ["Rat 1+Rat 2", "Ghoul 1+Ghoul 2"]
    t.play("undo; undo; undo")
    assert t.names == ["Odo"]


@pytest.mark.parametrize("line", ["again fresh", "again 1 fresh", "write old 1 fresh; load old"])
def test_a_past_fight_comes_back_as_it_began(new_game, line):
    t = new_game("load crypt")
    began = foes(t)
    t.play(f"start; 9; hit rat* 1; remove rat1; npc Bat hp 1; reveal ghoul*; end; {line}")
    assert (foes(t), t.state.encounter, t.has("Rat 1", "init")) == (began, "The crypt", 4)


def test_written_foes_bring_their_table_to_other_rules_and_never_overwrite(new_game):
    t = new_game("load crypt; write for-them", faces=[1])
    assert "already exists" in t.refuses("write for-them")
    assert new_game("load for-them; hit ghoul 99", "classic").wounds("Ghoul") == ["hoarse"]


def test_the_bestiary(new_game):
    t = new_game(
        "bestiary crypt; npc ghouls x2 ac 3; hit ghoul1 99; npc Ghoul hp 50; npc giant rat", faces=[8, 8, 1, 1]
    )
    assert (t.wounds("Ghoul 1"), t.has("Ghoul 2", "hp", "ac", "hidden")) == (["hoarse"], (2, 3, False))
    assert (t.has("Ghoul 3", "hp", "ac"), t.names[-1].lower()) == ((50, None), "giant rat")


def test_a_stat_block_without_a_name_is_asked_for_one(new_game):
    Path("block.txt").write_text("AC 6, HD 1, hp 4, #AT 1, D 1d6, ML 7")
    assert new_game("load block.txt; answer Bog Imp").has("Bog Imp", "hp", "morale") == (4, 7)


def test_a_party_comes_with_its_wounds_and_clocks(new_game):
    old = new_game(
        "pc Odo con 1; pc Late con 1; kill late; npc Orc hp 1; npc Hob x2 hp 1 ally; hit odo 4; 2; l; rest 5"
    )
    t = new_game(f"pc Bo con 9 init 1; hit bo 1; load {old.path.name}; strike 1; rest; start; 5", faces=[9])
    assert (t.turn, t.names[2:], t.wounds("Odo")) == ((1, "Hob 1", "Hob 2"), ["Odo", "Bo"], ["arm-out:left"])
    t.play("end; rest")
    assert t.wounds("Odo") == []


def test_a_party_keeps_its_counters_and_owed_picks_but_not_its_flight(new_game):
    old = new_game("pc Odo hp 1 init 1; start; hit odo 2; 6; hit odo 1; 5; later; set odo trauma 2; flee odo", DEADLY)
    t = new_game(f"load {old.path.name}; do odo resolve; 3", DEADLY)
    assert (t.wounds("Odo"), t.has("Odo", "trauma", "status", "absence")) == (["deaf"], (2, "up", None))


def test_wounds_from_other_rules_come_as_notes(new_game):
    old, t = new_game("pc Odo hp 1; hit odo 2; 5; 3; hit odo 1; skip; 1", DEADLY), new_game()
    assert "comes as notes" in t.play(f"load {old.path.name}")[-1]
    assert (t.wounds("Odo"), t.has("Odo", "status", "note")) == ([], ("up", "Fingers lost: 3\nKnocked out"))
