"""The manual's examples in play, and changing the rules of a running campaign."""

import re
from pathlib import Path

import pytest

DEADLY = "deadly-consequences"
DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / page).read_text("utf-8") for page in ("house-rules.md", "rule-language.md"))
RISKY_USED_UP = "pc Odo hp 1; set odo hp 0" + "".join(
    f"; hit odo 1; {answers}; set odo death-dice 0" for answers in ("2; 1", "4; 1", "5; 1", "6", "1")
)


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for text in re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL):
        Path(text.split()[1]).write_text(text, "utf-8")


@pytest.fixture
def under(new_game):
    def make(rules, script, faces=()):
        Path("own.toml").write_text(rules, "utf-8")
        return new_game(script, "own.toml", faces)

    return make


@pytest.mark.parametrize(
    ("file", "script", "wounds", "values"),
    [
        ("teeth", "pc Odo hp 1; hit odo 2; 7", ["toothless"], {"death-dice": 1}),
        ("ribs", "pc Odo hp 1; hit odo 2; 7; 3; rest 2", ["cracked-ribs"], {"physical": -2}),
        ("ribs", "pc Odo hp 1; hit odo 2; 7; 3; rest 3", [], {"physical": 0}),
        ("gentler", "pc Odo con 1; hit odo 4; hit odo 5; 1", ["flesh", "staggered"], {"hp": 0}),
        ("quick-arms", "pc Odo con 1; hit odo 4; 2; left; rest 3", [], {"hp": 1}),
        ("mixed", "option dice all; npc Odo hp 2 ally; start; hit odo 3; 2; end", ["incapacitated"], {"hp": 2}),
        ("grit", "pc Odo con 3 level 2; hit odo 9; hit odo 9; hit odo 1", [], {"hp": 6, "grit": 1}),
        ("grit", "pc Odo con 3 grit 1; hit odo 9; rest", [], {"hp": 5, "grit": 1}),
        ("grit", "npc Odo hp 9; hit odo 1", [], {"status": "dead"}),
        ("grit", "option mooks tough; npc Odo hp 9; hit odo 1", [], {"status": "up"}),
        ("shields", "pc Odo hp 4; hit odo 5; shield; hit odo 5; helmet; 3", [], {"hp": 2}),
        ("shields", "pc Odo hp 9; hit odo 6; aside; hit odo 3; nothing; pass", [], {"status": "down"}),
        (
            "locations",
            "pc Odo hp 1 init 1; start; hit odo 2; 6; 4; 1; left; 7; end; fail",
            ["broken-arm:left", "haunted"],
            {},
        ),
        ("locations", "pc Odo hp 1; pc Bo hp 1; hit odo 5; 12; do odo treat", [], {"status": "up"}),
        ("harsher", "pc Odo hp 9; hit odo 11; 6; hit odo 1; 3; 3", ["deaf"], {"death-dice": 5}),
        ("maiming", "pc Odo hp 1; hit odo 9; 1; left; 2", ["fingers:left:2"], {"to-hit-left": -1}),
    ],
)
def test_an_example_of_the_manual(new_game, file, script, wounds, values):
    t = new_game(script, f"{file}.toml")
    assert (t.wounds("Odo"), {key: t.has("Odo", key) for key in values}, t.asked) == (wounds, values, None)


def test_a_monsters_table_comes_with_its_encounter(new_game):
    t = new_game("load bridge; hit troll 30; hit troll 1; hit troll 1", DEADLY, [3, 5, 4])
    assert (t.wounds("Troll"), t.has("Troll", "status", "hp")) == (["severed-arm"], ("up", 4))
    t.play("wound troll -severed-arm; wound troll severed-arm; option rules classic; npc Imp hp 1 table troll")
    t.play("hit troll,imp 9", faces=[1, 6])
    assert (t.wounds("Troll"), t.has("Troll", "status"), t.has("Imp", "status")) == (["severed-arm"], "up", "dead")


def test_carried_wounds_keep_their_rules_and_adopting_can_be_undone(new_game):
    t = new_game("pc Odo con 1; hit odo 4; 2; left; option rules quick-arms.toml; hit odo 4; 2; rest 3")
    assert t.wounds("Odo") == ["arm-out:left"]
    t.play("wound odo internal; option rules classic; rest")
    assert t.asked == ("Odo", "pass fail")
    t.play("undo; undo")
    assert t.json["rules"] == "quick-arms"


def test_broken_rules_are_not_adopted(new_game):
    assert "no entry for 7" in new_game().refuses("option rules slips.toml")


def test_a_setting_that_the_new_rules_lack_goes_back_to_their_default(new_game):
    Path("own.toml").write_text('options.death-dice = ["gone", "doubled"]')
    assert new_game("option death-dice kept; option rules own.toml", DEADLY).json["options"]["death-dice"] == "gone"


def test_an_added_entry_moves_up_when_new_rules_take_its_number(new_game):
    t = new_game(f"{RISKY_USED_UP}; hit odo 1; add Loses {{an}} ear; option rules teeth.toml; hit odo 1", DEADLY)
    assert (t.asked, t.json["question"]["table"][7]["text"]) == (("Odo", "7"), "Loses {an} ear")


def test_an_added_entry_is_written_out_for_another_save_or_this_one(new_game):
    t = new_game(f"{RISKY_USED_UP}; hit odo 1; add Loses an ear; write rules ours; option rules ours.toml", DEADLY)
    t.play("session; hit odo 1")
    assert t.asked == ("Odo", "1 2 4 5 6 7")
    assert new_game("pc Bo hp 1; hit bo 2; 7", "ours.toml").wounds("Bo") == ["loses-an-ear"]


def test_stop_ends_a_list_of_steps(under):
    t = under("pcs.before-hit = [{ stop = true }, { set.level = 5 }]", "pc Odo hp 4; hit odo 1")
    assert t.has("Odo", "hp", "level") == (4, 1)


def test_only_a_total_that_the_dice_can_show_is_taken(under):
    t = under('pcs.rest.heal = "d3x10"', "pc Odo hp 40; hit odo 30; rest")
    assert t.asked == ("Odo", "10 20 30")
    assert "cannot come to 15" in t.refuses("answer 15")


def test_a_huge_roll_lists_no_answers(under):
    t = under('pcs.rest.heal = "100d10000"', "pc Odo hp 400; hit odo 300; rest")
    assert t.asked == ("Odo", "")
    t.play("answer 123")
    assert t.has("Odo", "hp") == 223


def test_rules_that_never_end_are_refused_in_play(under):
    assert "circles" in under('pcs.when-hit = { if = "level", hit = 1 }', "pc Odo hp 4").refuses("hit odo 1")


def test_a_counter_can_be_named_like_a_field_that_commands_do_not_have(under):
    assert under("[counters.attacks]\n[counters.count]", "npc Orc attacks 3 count 2 hp 4").has(
        "Orc", "attacks", "count"
    ) == (3, 2)
