"""The facts that a save is made of. Tags and field names are the save format: see docs/save-format.md."""

from typing import Literal

from tracker.combat.combatant import Absence, Combatant, Condition, Owed, Side, Wound
from tracker.combat.entrant import Attack, Kind, Value
from tracker.combat.orders import AnyOrder
from tracker.combat.question import Question, Reply
from tracker.combat.state import AddedEntry, Edition, TurnOrder
from tracker.rulebook.model import Status


class Event(Value, tag_field="event", kw_only=True, frozen=True):
    hit: int = 0  # The number of the hit that caused it, so that one hit can be struck from the log.


# The roster


class Joined(Event, tag="joined", frozen=True):
    combatant: Combatant


class Removed(Event, tag="removed", frozen=True):
    who: int


class Buried(Event, tag="buried", frozen=True):
    who: int


class Edited(Event, tag="edited", frozen=True):
    """Each field that is given replaces the combatant's field of that name."""

    who: int
    name: str | None = None
    tag: str | None = None
    kind: Kind | None = None
    side: Side | None = None
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None
    group: int | None = None
    tie: int | None = None
    absence: Absence | None = None
    init: int | None = None
    init_bonus: int | None = None
    level: int | None = None
    ac: int | str | None = None
    morale: int | str | None = None
    save: int | None = None
    attacks: tuple[Attack, ...] | None = None
    attack_bonus: int | None = None
    table: str | None = None
    table_edition: int | None = None
    hidden: bool | None = None
    kept: bool | None = None
    surprised: bool | None = None
    note: str | None = None
    stats: dict[str, int] | None = None


class EncounterNamed(Event, tag="encounter-named", frozen=True):
    title: str


# Harm and healing


class Damaged(Event, tag="damaged", frozen=True):
    who: int
    amount: int
    hp: int
    temp_hp: int = 0
    excess: int = 0
    extra: int = 0  # The part of the amount that rules added.
    halved: bool = False
    by: int = 0


class Healed(Event, tag="healed", frozen=True):
    who: int
    amount: int
    hp: int


class StatusChanged(Event, tag="status-changed", frozen=True):
    who: int
    status: Status
    cause: str = ""


class WoundTaken(Event, tag="wound-taken", frozen=True):
    who: int
    wound: Wound


class WoundChanged(Event, tag="wound-changed", frozen=True):
    who: int
    wound: Wound


class WoundRemoved(Event, tag="wound-removed", frozen=True):
    who: int
    key: int
    why: Literal["ended", "cured", "replaced", "spent", "overruled"]


class CounterChanged(Event, tag="counter-changed", frozen=True):
    who: int
    counter: str
    value: int
    added: bool = False  # Changed by an amount, rather than set outright.


class ConditionGiven(Event, tag="condition-given", frozen=True):
    who: int
    condition: Condition


class ConditionTicked(Event, tag="condition-ticked", frozen=True):
    who: int
    name: str
    turns: int


class ConditionEnded(Event, tag="condition-ended", frozen=True):
    who: int
    name: str


class HitStruck(Event, tag="hit-struck", frozen=True):
    number: int
    who: int


# Tables and dice


class EntryTaken(Event, tag="entry-taken", frozen=True):
    who: int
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


class PickOwed(Event, tag="pick-owed", frozen=True):
    who: int
    owed: Owed


class PickSettled(Event, tag="pick-settled", frozen=True):
    who: int
    index: int = 0


class Rolled(Event, tag="rolled", frozen=True):
    """Without faces, the GM typed the total."""

    purpose: str
    dice: str
    total: int
    faces: tuple[int, ...] = ()
    who: int = 0


class Modifier(Value, frozen=True):
    source: str
    amount: int


class Checked(Event, tag="checked", frozen=True):
    """A roll for a combatant, with their wounds counted."""

    who: int
    purpose: str
    dice: str
    total: int
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...] = ()
    discarded: int | None = None  # The better roll, under disadvantage.
    doomed_by: str = ""
    needed: int | None = None
    success: bool | None = None


class Attacked(Event, tag="attacked", frozen=True):
    check: Checked
    target: int
    armour: str
    weapon: str = ""
    damage: int = 0
    damage_dice: str = ""
    damage_faces: tuple[int, ...] = ()


class AttacksClosed(Event, tag="attacks-closed", frozen=True):
    applied: bool


class MoraleDue(Event, tag="morale-due", frozen=True):
    side: Side
    reason: Literal["first-death", "half-out"]


class MoraleRolled(Event, tag="morale-rolled", frozen=True):
    who: tuple[int, ...]
    score: int
    faces: tuple[int, ...]
    holds: bool


# Questions and words


class Asked(Event, tag="asked", frozen=True):
    """Always last in its record. The first question of an order holds the order; each holds the new replies."""

    question: Question
    order: AnyOrder | None = None
    replies: tuple[Reply, ...] = ()


class Resumed(Event, tag="resumed", frozen=True):
    """The open question was answered."""


class Answered(Event, tag="answered", frozen=True):
    who: int
    question: str
    reply: Reply


class Said(Event, tag="said", frozen=True):
    text: str
    who: int = 0


class Noted(Event, tag="noted", frozen=True):
    """For the GM's eyes only."""

    text: str


# Turns and time


class FightBegan(Event, tag="fight-began", frozen=True):
    title: str


class RoundBegan(Event, tag="round-began", frozen=True):
    round: int
    order: TurnOrder = "individual"


class TurnBegan(Event, tag="turn-began", frozen=True):
    who: tuple[int, ...]


class TurnLost(Event, tag="turn-lost", frozen=True):
    who: int
    reason: str


class TurnEnded(Event, tag="turn-ended", frozen=True):
    who: tuple[int, ...]


class TurnHeld(Event, tag="turn-held", frozen=True):
    who: tuple[int, ...]


class TurnResumed(Event, tag="turn-resumed", frozen=True):
    who: tuple[int, ...]


class TurnMissed(Event, tag="turn-missed", frozen=True):
    """They arrived after their place in this round."""

    who: tuple[int, ...]


class FightEnded(Event, tag="fight-ended", frozen=True):
    leaving: tuple[int, ...] = ()


class Rested(Event, tag="rested", frozen=True):
    day: int


class SessionBegan(Event, tag="session-began", frozen=True):
    number: int


# Rules and settings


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


AnyEvent = (
    Joined | Removed | Buried | Edited | EncounterNamed | Damaged | Healed | StatusChanged | WoundTaken
    | WoundChanged | WoundRemoved | CounterChanged | ConditionGiven | ConditionTicked | ConditionEnded | HitStruck
    | EntryTaken | EntriesFreed | PickOwed | PickSettled | Rolled | Checked | Attacked | AttacksClosed | MoraleDue
    | MoraleRolled | Asked | Resumed | Answered | Said | Noted | FightBegan | RoundBegan | TurnBegan | TurnLost
    | TurnEnded | TurnHeld | TurnResumed | TurnMissed | FightEnded | Rested | SessionBegan | OptionSet
    | EntriesRenumbered | RulesAdopted | RulesKept | EntryAdded
)  # fmt: skip


def subject(event: Event) -> int:
    """The one combatant that an event is about, or 0."""
    who = getattr(event, "who", 0)
    return who if isinstance(who, int) else 0
