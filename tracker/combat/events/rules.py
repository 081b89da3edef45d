"""Tables, rules and settings."""

from typing import Literal

from tracker.combat.combatant import Owed
from tracker.combat.events.base import Change, Event
from tracker.combat.state import AddedEntry, Edition


class EntryTaken(Change, tag="entry-taken", frozen=True):
    table: str
    title: str
    number: int
    text: str
    how: Literal["severity", "looked-up", "rolled", "picked"]
    used_up: bool = False


class EntriesFreed(Event, tag="entries-freed", frozen=True):
    table: str
    numbers: tuple[int, ...]


class EntriesRenumbered(Event, tag="entries-renumbered", frozen=True):
    """New rules moved entries that were added at the table: these are now the used ones."""

    table: str
    used: tuple[int, ...]


class PickOwed(Change, tag="pick-owed", frozen=True):
    owed: Owed


class PickSettled(Event, tag="pick-settled", frozen=True):
    who: int
    index: int = 0


class OptionSet(Event, tag="option-set", frozen=True):
    name: str
    value: str


class RulesAdopted(Event, tag="rules-adopted", frozen=True):
    name: str
    source: str


class RulesKept(Event, tag="rules-kept", frozen=True):
    """Rules that some monsters or wounds need, which are not those in force."""

    edition: Edition


class EntryAdded(Event, tag="entry-added", frozen=True):
    entry: AddedEntry
    source: str
