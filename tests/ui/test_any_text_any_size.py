"""Users' text stays text on every page, and every page fits every terminal."""

import random

import pytest
from rich.cells import cell_len

from tests.ui.driver import REFERENCE, Driver
from tracker.storage.save import Save
from tracker.ui.actions import ACTIONS
from tracker.ui.lines import fitted, width_of, wrapped
from tracker.ui.pages.saves import SavesPage
from tracker.ui.pages.watch import WatchPage

ODD = """pc "[/] [b]Ann" hp 9 init 9; pc 龍龍龍龍龍龍龍龍龍龍龍龍龍龍龍龍龍龍龍龍 hp 4 init 8
npc "[@click=app.quit]Rat" x3 hp 2 init 7; event "Roof {falls}" 3; start; cond 龍 "[red]x" 2
note 龍: \x1b[2J\x07 [Boss]; hit 龍 5; answer 3; answer left; answer pass; hit 龍 4"""
PAGES = ["", "<ctrl+r>", "<ctrl+r><left>/", "?", "<f2>", "<ctrl+t>", "<f4>", "<ctrl+g>", "<ctrl+o>", "x" * 300 + "\n"]
SIZES = [(30, 8), (31, 9), (59, 11), (60, 8), (80, 24), (109, 13), (110, 8), (120, 40), (300, 100)]


def assert_fits(ui):
    for ui.size in SIZES:
        lines = ui.app.pages[-1].draw(*ui.size)
        assert len(lines) == ui.size[1], ui.size
        assert not any(character in ui.screen for character in "\x1b\x07\t\r")


@pytest.mark.parametrize("keys", PAGES, ids=range(len(PAGES)))
def test_every_page_of_a_game(app, keys):
    ui = app(ODD).type(keys)
    assert_fits(ui)


def test_the_other_pages(new_game):
    path = new_game(ODD).path
    assert_fits(Driver(lambda shell: WatchPage(shell, Save.for_reading(path))))
    assert_fits(Driver(SavesPage))
    assert_fits(Driver(SavesPage).type("n\n"))


def test_markup_shows_as_typed_and_wide_names_keep_the_columns(app):
    ui = app(ODD, size=(160, 40))
    assert all(
        text in ui.screen for text in ["[/] [b]Ann", "[@click=app.quit]Rat 2", "[red]x 2", "[2J", "Roof {falls}"]
    )
    assert len({cell_len(line[: line.rindex("/")]) for line in ui.list[1:6]}) == 1


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_keys_breaks_the_app(app, tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    rng, ui = random.Random(seed), app(REFERENCE)
    keys = [
        f"<{action.keys[0]}>" for action in ACTIONS if action.id not in ("quit", "saves") and "_" not in action.keys[0]
    ]
    keys += [*"orsbh*,-+/?d56 \n\n\n\n", "o9\n", "h*4\n", "<backspace>", "strike\n", "remove o", "end\ny\n", "start\n"]
    for _ in range(300):
        ui.size = rng.choice(SIZES)
        assert len(ui.type(rng.choice(keys)).lines) == ui.size[1]


@pytest.mark.parametrize("width", range(4, 14))
def test_lines_are_measured_in_cells(width):
    text = "a 龍龍龍龍龍龍龍龍 e\u0301 🐉x"
    assert width_of(fitted([(text[:5], ""), (text[5:], "key")], width)) == width
    rows = wrapped(text, width)
    assert max(map(width_of, rows)) <= width
    assert "".join(row[0][0] for row in rows).replace(" ", "") == text.replace(" ", "")
