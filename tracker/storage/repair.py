"""Writing what can be saved of a damaged save to a new file."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tracker.combat.events import Resumed
from tracker.combat.evolve import Inconsistent
from tracker.refusal import Refusal
from tracker.storage import disk
from tracker.storage.folder import require_save
from tracker.storage.layout import CLOSING, record_starts
from tracker.storage.log import newer_format
from tracker.storage.record import (
    FORMAT,
    Header,
    NewerFormat,
    Record,
    Unreadable,
    decode_header,
    decode_record,
    encode_save,
)
from tracker.storage.timeline import Timeline
from tracker.text import printable

_CONTENT = re.compile(rb"^[ \t\r]*[^#\s]", re.MULTILINE)
_TYPED = re.compile(rb'^text = "(.*)"', re.MULTILINE)


class Repaired(Struct, frozen=True):
    path: Path
    kept: int
    lost: list[str]  # A sentence for each, with its line in the original.


def repair(path: Path) -> Repaired:
    """Keep every record that still replays, also after the damage. The original is left alone."""
    require_save(path)
    data, _ = disk.read(path)
    salvage = _Salvage()
    for line, raw in _pieces(path, data):
        salvage.offer(line, raw)
    if not salvage.timeline.length:
        cause = f" {salvage.lost[0]}" if salvage.lost else ""
        raise Refusal(f"Nothing in {path.name} can be saved without its first input, which holds the rules.{cause}")
    target = disk.unused(path.with_stem(f"{path.stem}-repaired"))
    disk.write_new(target, encode_save(Header(FORMAT), salvage.timeline.records()))
    return Repaired(target, salvage.timeline.length, salvage.lost)


def _pieces(path: Path, data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each stretch that may be a record, with its line. One ends where it closes, so damage after it spares it."""
    starts = [start - 1 for start in record_starts(b"\n" + data)]
    first = starts[0] if starts else len(data)
    try:
        decode_header(data[:first])
    except NewerFormat as problem:
        raise newer_format(path, problem) from problem
    except Unreadable:
        pass  # The new file gets a new header.
    bounds = sorted({*starts, *(found.end() for found in CLOSING.finditer(data, first)), len(data)})
    line = data.count(b"\n", 0, first) + 1
    for start, stop in pairwise(bounds):
        raw = data[start:stop]
        if content := _CONTENT.search(raw):
            yield line + raw.count(b"\n", 0, content.start()), raw
        line += raw.count(b"\n")


class _Salvage:
    """A timeline of the records that replay, numbered afresh, and an account of the others."""

    def __init__(self) -> None:
        self.timeline = Timeline()
        self.lost: list[str] = []
        self._renumbered: dict[int, int] = {}
        self._expected = 1
        self._after_loss = False

    def offer(self, line: int, raw: bytes) -> None:
        try:
            record = decode_record(raw)
            if self._is_repeat(record):
                return
            if record.number > self._expected:
                last = f" to {record.number - 1}" if record.number - 1 > self._expected else ""
                self._lose(f"Before line {line}: the file has no input {self._expected}{last}.")
            self._expected = record.number
            self._keep(record)
        except (Unreadable, Inconsistent) as problem:
            typed = _TYPED.search(raw)
            text = f" ({printable(typed[1].decode(errors='replace'))[:60]})" if typed else ""
            self._lose(f"Line {line}{text}: {problem}.")
            self._expected += b"number" in raw
        else:
            self._expected += 1

    def _lose(self, account: str) -> None:
        self.lost.append(account)
        self._after_loss = True

    def _is_repeat(self, record: Record) -> bool:
        if record.number not in self._renumbered:
            return False
        kept = self.timeline.history.record(self._renumbered[record.number])
        return (kept.at, kept.text) == (record.at, record.text) and record.events in (kept.events, kept.events[1:])

    def _keep(self, record: Record) -> None:
        new = replace(record, number=self.timeline.length + 1)
        if target := record.undo or record.redo or record.rewind:
            if target not in self._renumbered:
                raise Inconsistent(f"it refers to input {target}, which was lost")
            move = "undo" if record.undo else "redo" if record.redo else "rewind"
            new = replace(new, **{move: self._renumbered[target]})
        elif self._after_loss and self.timeline.state.pending and Resumed() not in record.events:
            # Its answer was lost. Left open, it would later run again on a state that has moved on.
            new = replace(new, events=(Resumed(), *record.events))
        self.timeline.add(new, self.timeline.outcome(new))
        self._renumbered[record.number] = new.number
        self._after_loss &= bool(target)
