"""What is wrong with a rule file, and where. Problems are gathered, so that one message lists them all."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct

from tracker import limits
from tracker.refusal import Refusal
from tracker.rulebook.parse.key_lines import KeyPath, key_lines
from tracker.text import printable, suggestion

_MOST_COMPARED = 300
_MOST_LETTER_PAIRS = 3_000_000


class Source(Struct, frozen=True):
    name: str
    text: str


class Place(Struct, frozen=True):
    source: Source
    path: KeyPath = ()

    def at(self, key: str | int) -> "Place":
        return Place(self.source, (*self.path, key))

    @property
    def dotted(self) -> str:
        """As in `pcs.when-hit[2].if`. The items of a list count from 1."""
        keys = (f"[{key + 1}]" if isinstance(key, int) else f".{key[: limits.NAME_LENGTH]}" for key in self.path)
        return "".join(keys).removeprefix(".")


class Problems:
    def __init__(self) -> None:
        self._found: dict[tuple[Place, str], None] = {}
        self._letter_pairs = 0

    def add(self, place: Place, message: str) -> None:
        self._found[place, message] = None

    def nearest(self, word: str, known: Iterable[str]) -> str:
        """A suggestion to append. They are slow to find, so a flood of problems goes without."""
        if len(self._found) >= limits.PROBLEMS_LISTED:
            return ""
        candidates = list(islice(known, _MOST_COMPARED))
        self._letter_pairs += len(word) * sum(map(len, candidates))
        return suggestion(word, candidates) if self._letter_pairs <= _MOST_LETTER_PAIRS else ""

    def refuse_any(self) -> None:
        if self._found:
            raise Refusal("\n".join(self.lines()))

    def lines(self) -> list[str]:
        """A line for each problem, file by file and from the top down."""
        listed = list(islice(self._found, limits.PROBLEMS_LISTED))
        sources = list(dict.fromkeys(place.source for place, _ in listed))
        lines = {source: key_lines(source.text) for source in sources}
        rows = [(place, lines[place.source].get(place.path, 0), message) for place, message in listed]
        rows.sort(key=lambda row: (sources.index(row[0].source), row[1]))
        report = [_sentence(*row) for row in rows]
        if unlisted := len(self._found) - len(listed):
            report.append(f"There are {unlisted:,} more problems.")
        return report


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def _sentence(place: Place, line: int, message: str) -> str:
    where = (place.source.name, f"line {line}" if line else "", place.dotted)
    return printable(f"{', '.join(filter(None, where))}: {message}")
