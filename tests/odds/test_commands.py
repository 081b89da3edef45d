import json
import re
import shlex
from fractions import Fraction
from pathlib import Path

import pytest

from tracker.cli.main import main
from tracker.views.odds_text import percent

MANUAL = Path(__file__).parents[2] / "docs" / "odds.md"


@pytest.fixture
def run(capsys):
    def tracker(*arguments, status=0):
        assert main([str(each) for each in arguments]) == status
        return capsys.readouterr()[bool(status)]

    return tracker


def test_json_and_a_name_with_spaces(new_game, run):
    game = new_game('pc "Odo, the Bold" hp 9; pc Odo hp 20; set "Odo, the Bold" hp 0')
    before = game.path.read_bytes()
    found = json.loads(run("odds", game.path, "odo, the bold", "d6", "--json"))
    assert (found["status"], found["wounds"]["eye"]) == ({"up": "25/27", "dead": "2/27"}, "1/27")
    assert json.loads(run("odds", game.path, "odo", "d6", "--json")) == {
        "status": {"up": "1"},
        "wounds": {},
        "lasting": "0",
    }
    assert game.path.read_bytes() == before


@pytest.mark.parametrize(
    ("who", "damage", "reason"),
    [("zed", "d6", "Nobody is called"), ("gob*", "d6", "only one"), ("gob1", "-3", "negative"), ("gob1", "x", "dice")],
)
def test_odds_refuses(new_game, run, who, damage, reason):
    assert reason in run("odds", new_game("npc Goblin x2 hp 3").path, who, damage, status=1)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("classic --hits 0", "from 1 to 100"),
        ("classic --fights 0", "number of fights"),
        ("classic --option severity", "NAME=VALUE"),
        ("classic --option death-dice=kept", "no option death-dice"),
        ("classic deadly-consequences --option death-dice=lost", "spent or kept"),
        ("classic --pc 'con 12'", "classic: PC needs HP"),
        ("classic --pc 'hq 12'", "Did not expect 'hq'"),
        ("clasic", "classic"),
    ],
)
def test_compare_refuses(run, arguments, reason):
    assert reason in run("compare", *shlex.split(arguments), status=1)


def test_an_option_goes_to_the_rules_that_know_it(run):
    chart = run("compare", "classic", "deadly-consequences", "--hits", 1, "--option", "Death-Dice = Kept")
    assert "(classic)" in chart
    assert "(deadly-consequences, death-dice kept)" in chart


def test_the_manual_shows_what_the_program_prints(new_game, run):
    save = new_game("pc Odo hp 9; set odo hp 0").path
    examples = re.findall(r"```console\n\$ tracker (.*?)\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert [command.split()[0] for command, _ in examples] == ["odds", "compare"]
    for command, printed in examples:
        assert run(*(save if word == "campaign" else word for word in shlex.split(command))) == printed
        assert max(map(len, printed.splitlines())) <= 80


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1), "100%"),
        (Fraction(1, 16), "6.3%"),
        (Fraction(1, 10**9), "<0.1%"),
        (1 - Fraction(1, 10**9), ">99.9%"),
    ],
)
def test_percentages_never_round_to_certainty(chance, shown):
    assert percent(chance) == shown
