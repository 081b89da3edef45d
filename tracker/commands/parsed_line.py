"""The result of parsing a line, and the context that parsing needs."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.combat.orders import AnyOrder
from tracker.combat.state import State
from tracker.prep.encounter import Encounter
from tracker.storage.timeline import Timeline

if TYPE_CHECKING:
    from collections.abc import Callable

    from tracker.prep.bestiary import Bestiary


class Context(Struct, frozen=True):
    timeline: Timeline
    bestiary: "Callable[[], Bestiary]"  # Opened on first use.
    selected: int = 0  # The row that `-5` and `+2` mean.
    tags_first: bool = False  # In a short form, a letter is a tag before it is the start of a name.
    scripted: bool = False  # Nobody is at the keys, so a command that lacks a figure is refused, not asked about.

    @property
    def state(self) -> State:
        return self.timeline.state


class Answer(Struct, frozen=True):
    text: str
    phone: int = 0  # The combatant from whose phone it came.


class Undo(Struct, frozen=True):
    pass


class Redo(Struct, frozen=True):
    pass


class Rewind(Struct, frozen=True):
    step: int


class WriteFile(Struct, frozen=True):
    path: Path
    text: str


class StockBestiary(Struct, frozen=True):
    encounter: Encounter
    skipped: tuple[str, ...] = ()  # What could not be read, each with its place and the reason.


class Share(Struct, frozen=True):
    address: str = ""
    off: bool = False
    free: int = 0  # A character to take back from its phone.


ParsedLine = AnyOrder | Share | Answer | Undo | Redo | Rewind | WriteFile | StockBestiary
