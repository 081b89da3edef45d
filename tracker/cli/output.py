"""Printing, with users' text kept from the terminal's escapes."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from tracker.refusal import Refusal
from tracker.text import printable


class OutputClosed(Exception):
    """Whatever was reading the output has stopped, as under `tracker log SAVE | head`."""


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        _print(printable(line), sys.stdout)


def print_json(value: object) -> None:
    _print(json.dumps(value, indent=2, ensure_ascii=False), sys.stdout)


def print_notices(notices: Iterable[str]) -> None:
    print_errors(f"tracker: {notice}" for notice in notices)


def print_errors(lines: Iterable[str]) -> None:
    with suppress(OutputClosed, Refusal):  # There is nowhere left to say so.
        for line in lines:
            _print(printable(line), sys.stderr)


def flush() -> None:
    with _writing_to(sys.stdout):
        sys.stdout.flush()


def _print(text: str, stream: TextIO) -> None:
    with _writing_to(stream):
        print(text, file=stream)


@contextmanager
def _writing_to(stream: TextIO) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Python would try what is left in the buffer again as it exits, and complain.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        if isinstance(error, ConnectionError) or error.errno == errno.EINVAL:  # Windows gives EINVAL.
            raise OutputClosed from error
        raise Refusal(f"Cannot write the output: {error.strerror}.") from error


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
