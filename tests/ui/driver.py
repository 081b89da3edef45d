"""Drives the app's own input routing and drawing, without waiting on Textual's event loop."""

import re
from itertools import takewhile

from textual import events

from tracker.ui.app import TrackerApp
from tracker.ui.config import read_config
from tracker.ui.pages.game import GamePage

REFERENCE = """pc Brenna con 12 fighter init 15; pc Odo con 9 init 11; pc Wick con 11 init 7; pc Sela con 10 init 4
npc Goblin x6 hp 5 init 12; npc Ogre hp 22 init 8; start"""


def key_events(keys):
    """Text is typed, a newline is Enter, and <name> is any other key."""
    for name, character in re.findall(r"<([a-z0-9+]+)>|(.)", keys.replace("\n", "<enter>")):
        yield events.Key(name or {"?": "question_mark", "/": "slash"}.get(character, character), character or None)


class Unthreaded(TrackerApp):
    """Background work is done at once, so that what is drawn never depends on timing."""

    def in_background(self, work, delay=0):
        work()


class Driver:
    def __init__(self, first_page, size=(80, 24)):
        self.app = Unthreaded(first_page, read_config())
        self.size = size

    @classmethod
    def on(cls, scripted, size=(80, 24)):
        driver = cls(lambda shell: GamePage(shell, scripted.game, "tuesday"), size)
        driver.scripted = scripted
        return driver

    def send(self, *inputs):
        for event in inputs:
            self.app.take(event)
        while self.app.is_waiting:
            self.app.tick()
        return self

    def type(self, keys):
        return self.send(*key_events(keys))

    def paste(self, text):
        return self.send(events.Paste(text))

    def mouse(self, kind, x, y):
        assert self.lines  # As in a terminal, what is clicked has been drawn.
        return self.send(kind(None, x, y, 0, 0, 1, False, False, False))

    @property
    def lines(self):
        """Straight from the page, so that a fault in drawing fails the test."""
        return ["".join(text for text, _ in line).rstrip() for line in self.app.pages[-1].draw(*self.size)]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def status(self):
        return self.lines[-3].strip()

    @property
    def typed(self):
        return self.lines[-2].removeprefix(" ❯").strip()

    @property
    def selected(self):
        """The name of the selected combatant."""
        page = self.app.pages[-1]
        return page.game.state.combatants[page._selected].name

    def row(self, name):
        """The line of the list that has this name."""
        return next(line for line in self.list if f" {name} " in line[:30])

    @property
    def list(self):
        """What is left of the cards, down to the log."""
        edge = next((self.lines[1].index(mark) for mark in "╭│◂" if mark in self.lines[1][20:]), None)
        return [line[:edge].rstrip() for line in takewhile(lambda line: not line.startswith("─"), self.lines[1:])]

    @property
    def cards(self):
        """The words on the cards, on one line."""
        edge = self.lines[1].index("╭")
        beside = (line[edge + 1 :] for line in self.lines[1:] if line[edge : edge + 1] in ("╭", "├", "│", "◂"))
        return " ".join(" ".join(beside).replace("─", " ").split())
