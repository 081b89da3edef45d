import json
import re

from tracker.views import plain_text
from tracker.views.players import players_json


def all_they_see(made):
    state, timeline = made.state, made.game.timeline
    return "\n".join(
        [*plain_text.players_lines(state), *plain_text.players_log_lines(timeline), json.dumps(players_json(state))]
    )


def test_nothing_of_a_hidden_foe_shows_even_from_before_it_was_hidden_or_after_it_left(new_game):
    made = new_game("pc Odo hp 9 ac 9 init 5; npc Spy hp 50 init 9 attack d4; hit spy 1; hide spy", faces=[20, 2])
    for line in ["start", "attack odo", "apply", "hit spy 2", "cond spy slow", "next", "flee spy", "end"]:
        made.play(line)
        assert "Spy" not in all_they_see(made)
    assert "Odo takes 2" in all_they_see(made)


def test_a_hidden_foes_turn_leaves_no_gap(new_game):
    made = new_game(
        "pc Odo hp 9 init 5; pc Ann hp 9 init 1; npc Spy hp 5 init 9 hidden; npc Cat hp 5 init 3 hidden; start"
    )
    seen = []
    for _ in range(4):
        seen.append((*made.json["turn"], *players_json(made.state)["turn"]))
        made.play("next")
    assert seen == [("Spy", "Odo"), ("Odo", "Odo"), ("Cat", "Odo"), ("Ann", "Ann")]
    made.play("reveal spy")
    assert "Spy appears." in all_they_see(made)


def test_no_number_of_a_foe_and_no_note_shows(new_game):
    made = new_game("pc Odo hp 9 ac 9 init 5; npc Ogre hp 777 ac 666 morale 555 init 444 attack 333 level 222")
    made.play("start Secret lair; hit ogre 111; heal ogre 88; set ogre hp 99; cond ogre cursed 66; morale; attack odo")
    made.play("note Secret door; note odo: Secret curse; note ogre: Secret key; roll d1+4320; roll d1+4320 ogre")
    assert not re.search(r"(\d)\1|432|Secret|cursed", all_they_see(made))
    assert players_json(made.state)["combatants"][0] == {
        "name": "Ogre",
        "kind": "npc",
        "status": "up",
        "health": "barely standing",
    }


def test_a_foes_question_is_not_theirs_and_a_hidden_ally_is_no_choice(new_game):
    assert players_json(new_game("option dice all; npc Orc hp 1; hit orc 5").state)["question"] is None
    made = new_game(
        "pc Odo hp 1; pc Ann hp 1; npc Spy hp 1 ally hidden; hit odo 2; answer 3", rules="deadly-consequences"
    )
    assert players_json(made.state)["question"]["answers"] == ["Ann"]
