import json
import re
import shutil
from pathlib import Path

import pytest

from tracker.cli.main import main, parser
from tracker.demo.samples import make_sample, sample_names
from tracker.storage import places
from tracker.storage.save import Save

SAVES = Path(__file__).parents[2] / "saves"


def test_new_never_overwrites(tracker):
    tracker("run", "game", script="pc Odo hp 9")
    assert "exists" in tracker("new", "game", status=1)
    assert "Odo" in tracker("show", "game")


def test_run_prints_the_log_and_the_open_question(tracker):
    printed = tracker("run", "game", script="\ufeffpc Odo con 3\r\n\r\n# a comment\r\nHIT odo 4\r\n").splitlines()
    assert printed[:4] == [
        "Odo joins: 3 HP.",
        "Odo takes 4 with 3 HP left: serious injury (severity 4, whole hit). #1",
        "? Odo: Serious injury: roll d6 (1-6)",
        "      1  Staggered: loses the next turn",
    ]


def test_run_stops_at_the_first_refused_line_and_keeps_those_before(tracker):
    problem = tracker("run", "game", script="pc Odo hp 9\nhit odo 2\nhit nobody 1\nhit odo 2\n", status=1)
    assert problem == "tracker: line 3 (hit nobody 1): Nobody is called nobody.\n"
    assert json.loads(tracker("show", "game", "--json"))["combatants"][0]["hp"] == 7


def test_a_seed_repeats_the_dice(tracker):
    first, again, other = (tracker("run", "game", "--seed", seed, script="roll 20d6") for seed in (1, 1, 2))
    assert first == again != other


def test_the_log_numbers_steps_for_rewind_and_leaves_out_what_was_undone(tracker):
    tracker("run", "game", script="pc Odo hp 9\nhit odo 1\nundo\nhit odo 2\n")
    assert tracker("log", "game").splitlines()[1:] == ["    2  Odo joins: 9 HP.", "    5  Odo takes 2: 9 → 7 HP. #1"]
    assert json.loads(tracker("run", "game", "--json", script="rewind 2"))["combatants"][0]["hp"] == 9


def test_readers_change_no_file(tracker):
    tracker("run", "game", script="pc Odo hp 9\nnpc Spy hp 4 hidden")
    files = {path: path.read_bytes() for path in places.saves_folder().rglob("*") if path.is_file()}
    for arguments in (["show"], ["show", "--json"], ["log"], ["log", "--markdown"]):
        assert "Odo" in tracker(*arguments, "game")
        assert "Spy" not in tracker(*arguments, "game", "--players")
    assert {path: path.read_bytes() for path in places.saves_folder().rglob("*") if path.is_file()} == files


@pytest.mark.parametrize(
    ("arguments", "script", "reason"),
    [
        (["show", "nowhere"], b"", "nowhere.toml"),
        (["show", "gmae"], b"", "Did you mean game?"),
        (["new", "other", "--rules", "die-proper"], b"", "die-properly"),
        (["open", "game"], b"", "needs a terminal"),
        (["run", "game"], b"pc Zo\xeb hp 4", "line 1 is not UTF-8"),
        (["run", "game"], b"note " + b"x" * 200_000, "at most 25,000 characters"),
        (["run", "game"], b"pc \x1b[2J hp 4", "control characters"),
    ],
    ids=range(7),
)
def test_a_refusal_is_one_clear_message(tracker, arguments, script, reason):
    problem = tracker(*arguments, script=script, status=1)
    assert (reason in problem, problem.count("\n"), "\x1b" in problem) == (True, 1, False)


def test_wrong_usage_exits_with_2():
    with pytest.raises(SystemExit, match="2"):
        main(["show"])


def test_repair_writes_a_new_save(tracker):
    tracker("run", "game", script="pc Odo hp 9\nnote one\nhit odo 2\n")
    path = places.locate("game")
    path.write_bytes(path.read_bytes().replace(b'"noted"', b'"nxted"'))
    assert "line" in tracker("show", "game", status=1)
    assert "game-repaired.toml" in tracker("repair", "game")
    assert "7/9" in tracker("show", "game-repaired")


def test_rules_are_listed_shown_and_checked(tracker, tmp_path):
    assert all(name in tracker("rules", "list") for name in ("die-properly", "classic", "strength-damage"))
    assert "Disembowelled" in tracker("rules", "show", "die-properly")
    house = tmp_path / "house.toml"
    house.write_text('extends = "deadly-consequences"\n[tables.risky.7]\nnew-wound = "toothless"\n', encoding="utf-8")
    assert "no problems" in tracker("rules", "check", house)
    house.write_text('extends = "deadly-consequences"\n[tables.risky.9]\nwound = "scra"\n', encoding="utf-8")
    assert tracker("rules", "check", house, status=1).count("house.toml, line") == 2


@pytest.mark.parametrize("rules", sample_names())
def test_a_shipped_sample_is_the_demos_fight_and_is_never_used_up(tracker, tmp_path, rules):
    sample = Path(shutil.copy(SAVES / f"sample-{rules}.toml", tmp_path))
    make_sample(tmp_path / "fresh.toml", rules)
    assert Save.for_reading(sample).timeline.state == Save.for_reading(tmp_path / "fresh.toml").timeline.state
    assert "Undone" in tracker("run", sample, script="undo")
    assert sample.read_bytes() == (SAVES / sample.name).read_bytes()


def test_checking_an_encounter_file_as_rules_says_what_it_is(tracker):
    assert "is an encounter file" in tracker("rules", "check", SAVES / "encounters" / "bell-golem.toml", status=1)


def test_new_says_how_a_plain_table_was_read(tracker):
    Path("wounds.txt").write_text("1 Broken arm\n2-3 Knocked out\n4 Dead\n", encoding="utf-8")
    made, *remarks = tracker("new", "other", "--rules", "wounds.txt").splitlines()
    assert (made.endswith("other.toml."), "d4" in " ".join(remarks)) == (True, True)


def test_the_manual_names_every_subcommand_and_every_field_of_the_json(tracker):
    manual = (SAVES.parent / "docs" / "scripting.md").read_text(encoding="utf-8")
    script = "pc Odo con 9\nnpc ghoul\ncond odo burning 2 hours hit 1\nwound odo arm-out left"
    state = json.loads(tracker("run", "game", "--json", script=script))
    parts = [part for who in state["combatants"] for key in ("attacks", "wounds", "conditions") for part in who[key]]
    fields = {key for each in (state, *state["combatants"], *parts) for key in each}
    assert {field for field in fields if f"`{field}`" not in manual} == set()
    commands = re.findall(r"^    ([a-z]+) ", parser().format_help(), re.MULTILINE)
    assert len(commands) > 10
    assert [name for name in commands if f"`tracker {name}" not in manual] == []


def test_when_two_saves_have_a_name_a_notice_says_which_is_taken(tracker, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "home"))
    tracker("new", tmp_path / "home" / "game.toml")
    assert main(["show", "game"]) == 0
    notice = capsys.readouterr().err
    assert f"taken to be {tmp_path / 'home' / 'game.toml'}" in notice
    assert notice.strip().endswith(str(Path("saves/game.toml")))
