"""The line of each key in TOML text, which the TOML parser does not tell."""

import re
from collections import deque

import tomli

from tracker.text import folded

KeyPath = tuple[str | int, ...]

_TOKEN = r"""(?sx)
    "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*'
    | \#[^\n]* | [][{}=,.\n] | [^][{}=,.\s\#"']+
"""


def plain_key(key: str) -> str:
    """The form in which keys are compared."""
    return folded(key).strip()


def key_lines(text: str) -> dict[KeyPath, int]:
    """Where each key and list item first appears. The text must be valid TOML."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens: deque[tuple[str, int]] = deque()
        self._lines: dict[KeyPath, int] = {}
        self._last_item: dict[KeyPath, int] = {}
        line = 1
        for token in re.findall(_TOKEN, f"{text}\n"):
            if not token.startswith("#"):
                self._tokens.append((token, line))
            line += token.count("\n")

    def scan(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        # Inline tables and lists that are still open, each list with the index of its next item.
        opened: list[tuple[KeyPath, int | None]] = []
        while self._tokens:
            if self._take("\n") or self._take(","):
                continue
            if self._take("]") or self._take("}"):
                del opened[-1:]
            elif not opened and self._take("["):
                table = self._header()
            else:
                path, index = opened[-1] if opened else (table, None)
                if index is None:
                    path = self._key(path)
                    self._take("=")
                else:
                    opened[-1] = path, index + 1
                    path = self._note((*path, index))
                opened += self._value(path)
        return self._lines

    def _header(self) -> KeyPath:
        repeated = self._take("[")
        path = self._key(())
        if repeated:
            self._last_item[path] = self._last_item.get(path, -1) + 1
            path = self._note((*path, self._last_item[path]))
        return path

    def _key(self, path: KeyPath) -> KeyPath:
        while True:
            token, _ = self._tokens.popleft()
            key = tomli.loads(f"key = {token}")["key"] if token[0] in "\"'" else token
            path = self._note((*path, plain_key(key)))
            if not self._take("."):
                return path
            if path in self._last_item:
                path = (*path, self._last_item[path])

    def _value(self, path: KeyPath) -> list[tuple[KeyPath, int | None]]:
        """Pass over a plain value, or open a table or a list."""
        if self._take("{"):
            return [(path, None)]
        if self._take("["):
            return [(path, 0)]
        while self._tokens[0][0] not in ("\n", ",", "]", "}"):
            self._tokens.popleft()
        return []

    def _note(self, path: KeyPath) -> KeyPath:
        self._lines.setdefault(path, self._tokens[0][1])
        return path

    def _take(self, token: str) -> bool:
        found = self._tokens[0][0] == token
        if found:
            self._tokens.popleft()
        return found
