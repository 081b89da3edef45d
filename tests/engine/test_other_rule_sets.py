"""The three systems that exist only as rule files."""

import pytest

DYING = "pc Ann hp 8 init 5; npc Orc hp 4 init 9; start; hit ann 8"
CRITICAL = "pc Ann hp 4 str 12 init 5; start; hit ann 6; answer 11"


def saves(*rolls):
    return "".join(f"; next; answer {roll}" for roll in rolls)


@pytest.mark.parametrize("kind", ["pc", "npc"])
@pytest.mark.parametrize(("damage", "status"), [(3, "up"), (4, "dead")])
def test_classic_kills_at_zero(new_game, kind, damage, status):
    assert new_game(f"{kind} Ann hp 4; hit ann {damage}", "classic").has("Ann", "status") == status


def test_classic_heals_d3_at_each_rest_only(new_game):
    t = new_game("pc Ann hp 6 init 1; pc Bo hp 6 init 1; start; hit ann 5; end; rest 3", "classic")
    assert (t.has("Ann", "hp"), t.asked) == (1, ("Ann", "1 2 3"))
    t.play("answer 3; answer 3")
    assert (t.has("Ann", "hp"), t.asked, t.json["day"]) == (6, None, 4)


@pytest.mark.parametrize(
    ("kind", "damage", "status"),
    [("pc", 7, "up"), ("pc", 8, "down"), ("pc", 15, "down"), ("pc", 16, "dead"), ("npc", 8, "dead")],
)
def test_death_saves_at_zero(new_game, kind, damage, status):
    t = new_game(f"{kind} Ann hp 8; hit ann {damage}", "death-saves")
    assert (t.has("Ann", "status", "failures"), t.wounds("Ann"), t.asked) == (
        (status, 0),
        ["dying"] * (status == "down"),
        None,
    )


@pytest.mark.parametrize(("roll", "counts"), [(1, (0, 2)), (2, (0, 1)), (9, (0, 1)), (10, (1, 0)), (19, (1, 0))])
def test_a_death_save(new_game, roll, counts):
    t = new_game(DYING + saves(roll), "death-saves")
    assert (t.has("Ann", "successes", "failures"), t.turn) == (counts, (2, "Orc"))


@pytest.mark.parametrize(
    ("script", "hp"),
    [(saves(20), 1), ("; heal ann 3", 3), ("; end; do ann stabilise; rest", 8), ("; do ann stabilise; heal ann 1", 1)],
)
def test_healing_clears_all_of_it(new_game, script, hp):
    t = new_game(DYING + saves(5, 15) + script, "death-saves")
    assert (t.has("Ann", "status", "hp", "successes", "failures"), t.wounds("Ann")) == (("up", hp, 0, 0), [])


def test_on_a_twenty_they_act(new_game):
    assert new_game(DYING + saves(20), "death-saves").turn == (1, "Ann")


@pytest.mark.parametrize(
    "script", [saves(2, 10, 2, 2), saves(2, 1), saves(2) + "; hit ann 1; answer yes", "; hit ann 8"]
)
def test_ways_to_die(new_game, script):
    t = new_game(DYING + script, "death-saves")
    assert (t.has("Ann", "status"), t.asked) == ("dead", None)


@pytest.mark.parametrize("script", [saves(10, 2, 10, 10), saves(2) + "; do ann stabilise"])
@pytest.mark.parametrize(("critical", "failures"), [("no", 1), ("yes", 2)])
def test_the_stable_roll_nothing_until_hit(new_game, script, critical, failures):
    t = new_game(f"{DYING}{script}; next; next", "death-saves")
    assert (t.has("Ann", "status", "successes", "failures"), t.wounds("Ann")) == (("down", 0, 0), ["stable"])
    t.play(f"hit ann 1; answer {critical}")
    assert (t.has("Ann", "failures"), t.wounds("Ann")) == (failures, ["dying"])


def test_next_goes_on_for_the_dying_alone_and_then_stops(new_game):
    t = new_game(f"{DYING}; kill orc" + saves(10, 10, 10), "death-saves")
    assert (t.turn, t.wounds("Ann")) == ((3,), ["stable"])
    assert "Nobody is up" in t.refuses("next")


def test_someone_ruled_up_rolls_no_death_save(new_game):
    t = new_game(f"{DYING}; set ann status up; next", "death-saves")
    assert (t.turn, t.asked) == ((1, "Ann"), None)


@pytest.mark.parametrize(
    ("who", "script", "after"),
    [
        ("pc", "4", (10, "up")),
        ("pc", "7; answer 7", (7, "up")),
        ("pc", "7; answer 8", (7, "down")),
        ("pc", "7; answer skip", (7, "up")),
        ("pc", "14", (0, "dead")),
        ("npc", "7; answer 7", (7, "up")),
        ("npc", "7; answer 8", (7, "dead")),
        ("npc", "40", (0, "dead")),
    ],
)
def test_the_excess_comes_off_strength(new_game, who, script, after):
    t = new_game(f"option dice all; {who} Ann hp 4; hit ann {script}", "strength-damage")
    assert (t.has("Ann", "str", "status"), t.asked) == (after, None)


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ("do ann tend", "down"),
        ("do ann tend; end", "up"),
        ("end", "down"),
        ("end; rest", "dead"),
        ("end; do ann tend; rest", "up"),
    ],
)
def test_critical_damage(new_game, script, status):
    t = new_game(f"{CRITICAL}; {script}", "strength-damage")
    assert (t.has("Ann", "status"), t.wounds("Ann")) == (status, ["critical"] * (status != "up"))


def test_hp_return_after_a_fight_and_strength_after_seven_rests_in_a_row(new_game):
    t = new_game(f"{CRITICAL}; do ann tend; end; rest 6", "strength-damage")
    assert t.has("Ann", "hp", "str") == (4, 10)
    t.play("hit ann 5; answer 1; rest 6")
    assert t.has("Ann", "hp", "str") == (0, 9)
    t.play("rest")
    assert t.has("Ann", "str") == 12


@pytest.mark.parametrize(("kind", "fallen"), [("pc", "down"), ("npc", "dead")])
def test_a_natural_twenty_fails_a_str_save_whatever_the_score(new_game, kind, fallen):
    script = f"option dice all; {kind} Ann hp 4 str 25; hit ann 5; answer "
    assert [new_game(script + roll, "strength-damage").has("Ann", "status") for roll in ("19", "20")] == ["up", fallen]
