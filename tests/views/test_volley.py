from tracker.views.log.digest import digest


def test_many_attacks_take_a_line_for_each_target_and_say_a_rider_once(new_game):
    t = new_game('pc Odo 9 ac 7; pc Wick 9 ac 2; npc Imp x4 hp 1 attack "sting 2 + poison" attack-bonus 0')
    t.play("attack imp* odo,wick", faces=[20, 3, 12, 16])
    timeline = t.game.timeline
    assert [each.text for each in digest(timeline, timeline.step(timeline.head))] == [
        "At Odo, descending AC 7: Imp 1 hits for 2 (sting, natural 20); Imp 3 hits for 2 (sting, 12).",
        "At Wick, descending AC 2: 3 and 16 miss.",
        "Poison: Odo.",
    ]
