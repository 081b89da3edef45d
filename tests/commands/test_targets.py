"""WHO, tags and short forms."""

import pytest

from tracker.commands.parsing import interpret

ROSTER = """
pc Odo con 9; pc Odile con 9; pc "Wolf, Dire" con 9; pc D'Arcy con 9; pc "Zoë \\"Red\\"" con 9
npc Goblin x12 hp 5; npc "Goblin Boss" hp 9; npc Ogre hp 9; npc Ogre hp 9; npc "Marsh Ghoul" x2 hp 9
kill gob3
"""


def meant(t, line, selected=0):
    order = interpret(line, t.game.context(selected))
    return [t.state.combatants[who].name for who in order.who]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("ODO", ["Odo"]),
        ("odi", ["Odile"]),
        ("ogre", ["Ogre"]),
        ("ogre2", ["Ogre 2"]),
        ("Ogre 2", ["Ogre 2"]),
        ("ogre1-2", ["Ogre", "Ogre 2"]),
        ("gob1", ["Goblin 1"]),
        ('"goblin 12"', ["Goblin 12"]),
        ("gob2-4", ["Goblin 2", "Goblin 4"]),
        ("gob1-2", ["Goblin 1", "Goblin 2"]),
        ("og*", ["Ogre", "Ogre 2"]),
        ("ghoul2", ["Marsh Ghoul 2"]),
        ('"Wolf, Dire"', ["Wolf, Dire"]),
        ('zoË,"Wolf, Dire", d\'a,zo', ['Zoë "Red"', "Wolf, Dire", "D'Arcy"]),
    ],
)
def test_who(new_game, typed, names):
    assert meant(new_game(ROSTER), f"hit {typed} 1") == names


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("od", "Odo or Odile"),
        ("gob*", "Goblin or Goblin Boss"),
        ("gob13", "Nobody is called"),
        ("gob3-3", "is dead"),
        ("gob3", "is dead"),
        ("odo,nobody", "Nobody is called nobody"),
        ("oddo", "Did you mean odo?"),
        ('"odo', "not closed"),
        (",", "Missing"),
    ],
)
def test_who_is_refused(new_game, typed, reason):
    assert reason in new_game(ROSTER).refuses(f"hit {typed} 1")


def test_a_removed_goblin_is_not_mistaken_for_a_higher_number(new_game):
    assert "Nobody" in new_game("npc Goblin x12 hp 5; remove gob1").refuses('hit "Goblin 1" 1')


def test_the_graveyard_answers_only_to_a_whole_name(new_game):
    t = new_game("pc Ann con 9 init 1; pc Anna con 9 init 1; npc Hob x2 hp 1 ally; start; kill ann,hob2; end")
    assert (meant(t, "hit an 1"), meant(t, "hit hob 1")) == (["Anna"], ["Hob 1"])
    assert (meant(t, "set ann hp 1"), meant(t, "set Hob 2 hp 1")) == (["Ann"], ["Hob 2"])


SHORT = "pc Odo con 9; pc Brenna con 9; npc Goblin x3 hp 5; wound odo fallen"


def test_tags(new_game):
    t = new_game(f"{SHORT}; pc Dodo con 9; npc Ogre hp 9")
    assert {name: t[name]["tag"] for name in t.names} == {
        "Odo": "o",
        "Brenna": "b",
        "Dodo": "a",
        "Ogre": "r",
        "Goblin 1": "c",
        "Goblin 2": "e",
        "Goblin 3": "f",
    }


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("o5", "hit odo 5"),
        ("O 2d6+1", "hit odo 2d6+1"),
        ("od6", "hit odo d6"),
        ("o+2", "heal odo 2"),
        ("c-f3", "hit gob1-3 3"),
        ("b,e*3", "hit brenna,gob* 3"),
        ("c*14/e,f", "hit gob* 14 half gob2,gob3"),
        ("o7/", "hit odo 7 half"),
        ("-5", "hit brenna 5"),
        ("+2", "heal brenna 2"),
        ("o poisoned 2", "cond odo poisoned 2"),
        ("o -poisoned", "cond odo -poisoned"),
        ("o help", "do odo help"),
        ("c* attack o", "attack gob* odo"),
        ("o note limps", "note odo: limps"),
    ],
)
def test_short_forms(new_game, short, long):
    context = new_game(SHORT).game.context(selected=2)
    assert interpret(short, context) == interpret(long, context)


@pytest.mark.parametrize("line", ["5", "z5", "o", "o5x", "o start", "o pc 5", "o write"])
def test_what_is_no_short_form(new_game, line):
    new_game(SHORT).refuses(line)


def test_a_run_of_tags_spares_others_who_lie_between(new_game):
    t = new_game("pc Odo con 9; pc Brenna con 9; npc Goblin x14 hp 5")
    assert meant(t, f"{t['Goblin 1']['tag']}-{t['Goblin 14']['tag']}3") == [f"Goblin {n}" for n in range(1, 15)]


def test_hordes_leave_the_letters_to_others(new_game):
    t = new_game("npc Orc x400 hp 1; npc Rat x400 hp 1; pc Wick con 9")
    tags = {who.name: who.tag for who in t.state.combatants.values()}
    assert (len(set(tags.values())), tags["Wick"]) == (801, "w")
    assert meant(t, f"{tags['Rat 1']}-{tags['Rat 400']}1") == [f"Rat {n}" for n in range(1, 401)]


def test_a_range_of_tags_takes_the_rows_between_them_on_screen(new_game):
    game = new_game("pc Ann hp 9 init 1; pc Bo hp 9 init 9; npc Cur hp 9 init 5; npc Eel hp 9 init 7; b-c1")
    assert {who["name"]: who["hp"] for who in game.json["combatants"]} == {"Bo": 8, "Eel": 8, "Cur": 8, "Ann": 9}
