"""Pasting a wound table into the app."""

from tests.ui.driver import Driver

TABLE = "Roll d8:\n1–2. Winded\n3. Broken arm: no [red]shield {for} a month\n4-6. Dead tired\n7+ Dead"


def test_it_is_shown_as_it_was_read_and_then_played(new_game):
    game = new_game("pc Ann hp 3")
    ui = Driver.on(game).paste(TABLE)
    assert [" ".join(line.split()) for line in ui.lines if line.strip()[:1].isdigit()] == [
        "1-2 a wound Winded",
        "3 a wound Broken arm: no [red]shield {for} a month",
        "4-6 asks you Dead tired",
        "7+ kills Dead",
    ]
    ui.type("x\nhit ann 3\n")
    assert game.asked == ("Ann", "1 2 3 4 5 6 7 8")


def test_escape_changes_nothing(new_game):
    game = new_game("pc Ann hp 3")
    before = game.state
    assert "Dead tired" not in Driver.on(game).paste(TABLE).type("<escape>").screen
    assert game.state == before


def test_a_gap_is_named(new_game):
    assert "line 3: There is no entry for 3" in Driver.on(new_game()).paste("1 Winded\n2 Limp\n4 Dead").screen
