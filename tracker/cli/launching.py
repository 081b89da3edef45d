"""The commands that open the app."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tracker.cli import opening
from tracker.cli.output import print_notices
from tracker.game import Game
from tracker.refusal import Refusal
from tracker.storage.log import Progress
from tracker.storage.save import Save
from tracker.ui.app import TrackerApp
from tracker.ui.config import read_config
from tracker.ui.page import Page, Shell
from tracker.ui.pages.game import GamePage
from tracker.ui.pages.waiting import Job, WaitingPage

_Save = TypeVar("_Save", bound=Save)


def choose(_: Namespace) -> None:
    from tracker.ui.pages.saves import SavesPage

    _launch(SavesPage)


def open_save(given: Namespace) -> None:
    _launch_on(given.save, Save.for_writing, lambda shell, writer: GamePage(shell, Game(writer)))


def demo(given: Namespace) -> None:
    from tracker.ui.pages.demo import DemoPage

    _launch(lambda shell: DemoPage(shell, given.rules))


def watch(given: Namespace) -> None:
    from tracker.ui.pages.watch import WatchPage

    _launch_on(given.save, Save.for_reading, WatchPage)


def _launch_on(name: str, open_it: Callable[[Path, Progress], _Save], page_for: Callable[[Shell, _Save], Page]) -> None:
    """A long save is read behind the app's progress bar, where quit works. One that does not open ends the app."""
    path = opening.located(name)
    job = Job(lambda progress: open_it(path, progress))

    def first_page(shell: Shell) -> Page:
        def go_on() -> None:
            if job.outcome.exception():
                shell.leave()
            else:
                shell.start_over(page_for(shell, job.outcome.result()))

        if job.outcome.done():
            return page_for(shell, job.outcome.result())
        return WaitingPage(shell, f"Opening {path.stem}", job, go_on)

    try:
        _launch(first_page)
    finally:
        if job.outcome.done() and not job.abandoned:
            job.outcome.result().close()  # If it did not open, this raises the reason.


def _launch(first_page: Callable[[Shell], Page]) -> None:
    config = read_config()
    if not sys.stdin.isatty():
        raise Refusal("The app needs a terminal. In a script, use `tracker run` or `tracker show`.")
    app = TrackerApp(first_page, config)
    app.run()
    print_notices(app.parting_words)
    if app.return_code:
        sys.exit(app.return_code)
