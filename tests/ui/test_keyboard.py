"""What terminals send for keys, through Textual's own parser."""

from threading import Event

import pytest
from textual._xterm_parser import XTermParser

from tests.ui.driver import REFERENCE, Driver, key_events
from tracker.ui.actions import ACTIONS, TAKEN_BY_VS_CODE
from tracker.ui.config import config_path
from tracker.ui.keyboard import EscapeJoiner
from tracker.ui.pages import waiting
from tracker.ui.pages.saves import SavesPage

BARE_CTRL, BARE_CMD = "\x1b[57442;5u", "\x1b[57444;9u"


def press(ui, sequence):
    """One write by the terminal, and then a pause."""
    parser, joiner = XTermParser(), EscapeJoiner()
    keys = [*parser.feed(sequence), *parser.feed("")]
    return ui.send(*(joined for key in keys for joined in joiner.feed(key)), *joiner.release())


@pytest.mark.parametrize(
    ("sequence", "result"),
    [
        pytest.param("\x1b[1;3D", "hit odo |12", id="Alt+Left"),
        pytest.param("\x1b\x1b[D", "hit odo |12", id="Option+Left in iTerm"),
        pytest.param("\x1bb", "hit odo |12", id="Option+Left in Terminal"),
        pytest.param("\x1b\x7f", "hit odo |", id="Option+Backspace"),
        pytest.param("\x1b[127;3u", "hit odo |", id="Option+Backspace in kitty"),
        pytest.param("\x1b[127;9u", "|", id="Cmd+Backspace in kitty"),
        pytest.param("\x1b[113;3;64u", "hit odo 12@|", id="AltGr+Q in kitty"),
        pytest.param("\x1b[35;3u", "hit odo 12#|", id="Option+3 with no text"),
        pytest.param("\x1b[120;3u", "hit odo 12|", id="Alt+X in kitty"),
        pytest.param("\x1b[1;3A", "hit odo 12|", id="Alt+Up"),
        pytest.param("\x1bx", "hit odo 12x|", id="Alt+X, which may have been Esc and X"),
        pytest.param("\x1b", "|", id="Esc"),
    ],
)
def test_only_esc_erases_the_line(app, sequence, result):
    assert press(app(REFERENCE).type("hit odo 12"), sequence).type("|").typed == result


def test_esc_with_more_keys_straight_behind_it_is_still_esc(app):
    assert press(app(REFERENCE).type("hit odo 12"), "\x1bo3").typed == "o3"


@pytest.mark.parametrize("modifier", [BARE_CTRL, BARE_CMD])
def test_a_bare_modifier_does_not_disturb_recall(app, modifier):
    ui = app(REFERENCE).type("o1\no2\n<ctrl+p>")
    assert press(ui, modifier).type("<ctrl+p>").typed == "o1"


def test_every_action_can_be_reached_in_vs_code():
    assert [action.id for action in ACTIONS if not action.typed and set(action.keys) <= TAKEN_BY_VS_CODE] == []


def test_hints_in_vs_code_name_a_key_that_arrives(monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    ui = Driver(SavesPage)
    assert ("^C quit" in ui.lines[-1], ui.app.keymap.label("find")) == (True, "find")
    assert ui.type("q").app.pages == []


def test_an_ansi_theme_uses_the_terminals_own_colours_under_no_color(app, monkeypatch):
    config_path().write_text('theme = "ansi-dark"\n', encoding="utf-8")
    monkeypatch.setenv("NO_COLOR", "1")
    filters = [type(each).__name__ for each in app().app.get_line_filters()]
    assert ("NoColor" in filters, "Monochrome" in filters) == (True, False)


@pytest.fixture
def busy(app, monkeypatch):
    """The app behind a progress bar that does not move."""
    monkeypatch.setattr(waiting, "_UNNOTICED_SECONDS", 0)
    ui, finish = app(REFERENCE), Event()
    waiting.wait_for(ui.app, "Opening", lambda _: finish.wait(), lambda _: None)
    yield ui
    finish.set()


def test_quit_works_behind_a_progress_bar(busy):
    busy.app.take(*key_events("<ctrl+q>"))
    assert (busy.app.pages, busy.app.parting_words) == ([], [])


def test_quit_behind_a_progress_bar_says_if_commands_were_not_played(busy, monkeypatch):
    monkeypatch.setattr("tracker.ui.app._QUIT_SECONDS", 0)
    busy.app.take(*key_events("o3\n<ctrl+q>"))
    assert (busy.app.pages, "was not played" in busy.app.parting_words[0]) == ([], True)


def test_posted_work_runs_in_its_turn_among_the_keys(app):
    ui, seen = app(REFERENCE), []
    ui.send(*key_events("o3\n"), lambda: seen.append(ui.scripted["Odo"]["hp"]), *key_events("o1\n"))
    assert seen == [6]
