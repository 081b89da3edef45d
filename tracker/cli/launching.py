"""The commands that open the app."""

import sys
from argparse import Namespace
from collections.abc import Callable

from tracker.cli import opening
from tracker.cli.output import print_notices
from tracker.game import Game
from tracker.refusal import Refusal
from tracker.ui.app import TrackerApp
from tracker.ui.config import read_config
from tracker.ui.page import Page, Shell
from tracker.ui.pages.game import GamePage


def choose(_: Namespace) -> None:
    from tracker.ui.pages.saves import SavesPage

    _launch(SavesPage)


def open_save(given: Namespace) -> None:
    with opening.to_write(given.save) as writer:
        _launch(lambda shell: GamePage(shell, Game(writer)))


def demo(given: Namespace) -> None:
    from tracker.ui.pages.demo import DemoPage

    _launch(lambda shell: DemoPage(shell, given.rules))


def watch(given: Namespace) -> None:
    from tracker.ui.pages.watch import WatchPage

    reader = opening.to_read(given.save)
    _launch(lambda shell: WatchPage(shell, reader))


def _launch(first_page: Callable[[Shell], Page]) -> None:
    config = read_config()
    if not sys.stdin.isatty():
        raise Refusal("The app needs a terminal. In a script, use `tracker run` or `tracker show`.")
    app = TrackerApp(first_page, config)
    app.run()
    print_notices(app.parting_words)
    if app.return_code:
        sys.exit(app.return_code)
