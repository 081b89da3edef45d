import sys
from pathlib import Path

import pytest

from tracker.commands.file_names import load_command

ORC = "Orc: AC 6, HD 1 (4hp), ML 8\n"
posix = pytest.mark.skipif(sys.platform == "win32", reason="a backslash separates folders there")


def make(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(ORC, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        pytest.param("My Module/cave orcs.txt", r"My\ Module/cave\ orcs.txt ", marks=posix),
        pytest.param("B2 (old)/Bree's & co.txt", r"B2\ \(old\)/Bree\'s\ \&\ co.txt", marks=posix),
        pytest.param(r"odd\ name.txt", r"odd\ name.txt", marks=posix),
        ("My Module/cave orcs.txt", "'My Module/cave orcs.txt' "),
        ("My Module/cave orcs.txt", '"My Module/cave orcs.txt"'),
        ("My Module/cave orcs.txt", "My Module/cave orcs.txt"),
        ("My Module/cave orcs.txt", "& 'My Module/cave orcs.txt'"),
        ("Bree's cave.txt", r"'Bree'\''s cave.txt'"),
        ("Bree's cave.txt", "& 'Bree''s cave.txt'"),
        ("~old.txt", "~old.txt"),
    ],
)
def test_a_dragged_file_loads_however_the_terminal_quotes_it(new_game, name, typed):
    make(name)
    t = new_game(f"load {typed}")
    t.play(load_command(typed))
    assert [who["hp"] for who in t.json["combatants"]] == [4, 4]


def test_a_dragged_file_may_be_a_url(new_game):
    make("cave orcs.txt")
    assert new_game(f"load {Path('cave orcs.txt').resolve().as_uri()}").names == ["Orc"]


@pytest.mark.parametrize("text", ["orcs", "nowhere.txt", "hit odo 2.5", "./", "a\x1b.txt", "x." * 400])
def test_other_pasted_text_is_not_taken_for_a_file(text):
    make("orcs")
    assert load_command(text) is None
