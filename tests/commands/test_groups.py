"""Members of a group: their names, and the letter and number that they answer to."""

import pytest
from msgspec.structs import replace

from tracker.commands.parsing import interpret
from tracker.engine.names_and_tags import called, group_letter, group_letters
from tracker.plurals import singular

MOB = "pc Odo con 9; npc Kobold x12 hp 5; npc Orcs x3 hp 5"
PLURALS = """Wolves:Wolf|Giant Rats:Giant Rat|HARPIES:HARPY|Zombies:Zombie|Lizard Men:Lizard Man|Men-at-arms:Man-at-arms
Rats, giant:Rat, giant|Hounds of Hell:Hound of Hell|Liches:Lich|Slaves:Slave|Thieves:Thief|Mice:Mouse|Fungi:Fungus
Cyclopes:Cyclops|Oxen:Ox|Children:Child|Sphinxes:Sphinx|Horses:Horse|Stirges:Stirge|Orcs (elite):Orc (elite)
Mudfolk:Mudfolk|Cerberus:Cerberus|Boss:Boss|Yetis:Yeti|Ibis:Ibis|Wolf's:Wolf's|McDuffs:McDuff|龍:龍|Spies:Spy"""


@pytest.mark.parametrize("pair", PLURALS.replace("\n", "|").split("|"))
def test_the_singular(pair):
    many, one = pair.split(":")
    assert (singular(many), singular(one)) == (one, one)


def test_only_several_are_named_in_the_singular(new_game):
    assert new_game("npc Wolves x2 hp 5; npc Bones hp 5").names == ["Wolf 1", "Wolf 2", "Bones"]


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("k3 4", "hit kobold3 4"),
        ("K12 -d6", "hit kobold12 d6"),
        ("k3+2", "heal kobold3 2"),
        ("k1-3 4", "hit kobold1-3 4"),
        ("k1,5,7-8,o 4", "hit kob1,kob5,kob7,kob8,odo 4"),
        ("k*8/k2,3", "hit kobolds 8 half kob2,kob3"),
        ("k3 prone 2", "cond kob3 prone 2"),
        ("r2 4", "hit orcs2 4"),
        ("hit r2 4", "hit orc2 4"),
        ("o3", "hit odo 3"),
    ],
)
def test_a_member_answers_to_letter_and_number(new_game, short, long):
    context = new_game(MOB).game.context()
    assert interpret(short, context) == interpret(long, context)


@pytest.mark.parametrize("line", ["k3", "k34", "k3-4", "k3d6", "k 4", "k13 4", "o3 4"])
def test_what_could_be_a_number_or_an_amount_is_refused(new_game, line):
    new_game(MOB).refuses(line)


def test_a_letter_is_nobodys_tag_and_never_changes(new_game):
    t = new_game(f"{MOB}; remove odo; pc Kay con 9; npc Orc hp 5; npc Rat x30 hp 1; npc Ogre hp 9; npc Ogre hp 9")
    letters = group_letters(t.state)
    assert (letters["kobold"], letters["orc"], len(set(letters.values()))) == ("k", "r", 4)
    assert not set(letters.values()) & {who.tag for who in t.state.combatants.values()}
    assert [called(t.state, typed).name for typed in ("r4", f"{letters['ogre']}1")] == ["Orc 4", "Ogre"]


def test_groups_that_were_saved_without_a_letter_get_one(new_game):
    state = new_game(MOB).state
    old = replace(state, combatants={key: replace(who, group_letter="") for key, who in state.combatants.items()})
    assert [group_letter(old, who) for who in old.combatants.values()] == ["", *"k" * 12, *"rrr"]


def test_an_initial_that_is_a_tag_is_answered_with_the_groups_letter(new_game):
    assert "`r2 4`" in new_game(MOB).refuses("o2 4")


def test_more_of_a_group_that_was_saved_in_the_plural_carry_on_its_numbers(new_game):
    assert new_game("npc Rats hp 2; npc Rats hp 2; npc rats x2; npc rat").names[2:] == ["Rats 3", "Rats 4", "Rats 5"]


def test_no_tag_of_a_horde_gets_in_the_way_of_a_word(new_game):
    t = new_game("pc Odo hp 9; npc Rat x400 hp 1; odo ac 5; odo is at 4; odo ini 3")
    assert t.has("Odo", "ac", "hp", "init") == (5, 4, 3)
    t.refuses("ac 5")
