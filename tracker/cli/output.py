"""Printing, with users' text kept from the terminal's escapes."""

import json
import sys
from collections.abc import Iterable

from tracker.text import printable


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False))


def print_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"tracker: {printable(notice)}", file=sys.stderr)


class ProgressBar:
    """On standard error, and only in a terminal."""

    _WIDTH = 30

    def __init__(self, label: str) -> None:
        self._label = label
        self._shown = -1

    def __call__(self, done: float) -> None:
        percent = int(100 * done)
        if percent != self._shown and sys.stderr.isatty():
            self._shown = percent
            filled = self._WIDTH * percent // 100
            print(
                f"\r{self._label} {'█' * filled}{'░' * (self._WIDTH - filled)} {percent}%",
                end="",
                file=sys.stderr,
                flush=True,
            )

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown >= 0:
            print(f"\r{' ' * (len(self._label) + self._WIDTH + 6)}\r", end="", file=sys.stderr, flush=True)
