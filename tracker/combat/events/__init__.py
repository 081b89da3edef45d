"""The facts that a save is made of. Tags and field names are the save format: see docs/save-format.md."""

from tracker.combat.events.base import Change, Event, subject
from tracker.combat.events.dice import (
    Answered,
    Asked,
    Attacked,
    AttacksClosed,
    Checked,
    Modifier,
    MoraleDue,
    MoraleRolled,
    Noted,
    Resumed,
    Rolled,
    Said,
)
from tracker.combat.events.harm import (
    ConditionEnded,
    ConditionGiven,
    ConditionTicked,
    CounterChanged,
    Damaged,
    Healed,
    HitStruck,
    StatusChanged,
    Why,
    WoundChanged,
    WoundRemoved,
    WoundTaken,
)
from tracker.combat.events.roster import Buried, Edited, EncounterNamed, Joined, Removed
from tracker.combat.events.rules import (
    EntriesFreed,
    EntriesRenumbered,
    EntryAdded,
    EntryTaken,
    OptionSet,
    PickOwed,
    PickSettled,
    RulesAdopted,
    RulesKept,
)
from tracker.combat.events.turns import (
    FightBegan,
    FightEnded,
    Rested,
    RoundBegan,
    SessionBegan,
    TurnBegan,
    TurnEnded,
    TurnHeld,
    TurnLost,
    TurnMissed,
    TurnResumed,
)

__all__ = [
    "Answered", "AnyEvent", "Asked", "Attacked", "AttacksClosed", "Buried", "Change", "Checked", "ConditionEnded",
    "ConditionGiven", "ConditionTicked", "CounterChanged", "Damaged", "Edited", "EncounterNamed", "EntriesFreed",
    "EntriesRenumbered", "EntryAdded", "EntryTaken", "Event", "FightBegan", "FightEnded", "Healed", "HitStruck",
    "Joined", "Modifier", "MoraleDue", "MoraleRolled", "Noted", "OptionSet", "PickOwed", "PickSettled", "Removed",
    "Rested", "Resumed", "Rolled", "RoundBegan", "RulesAdopted", "RulesKept", "Said", "SessionBegan", "StatusChanged",
    "TurnBegan", "TurnEnded", "TurnHeld", "TurnLost", "TurnMissed", "TurnResumed", "Why", "WoundChanged",
    "WoundRemoved", "WoundTaken", "subject",
]  # fmt: skip

AnyEvent = (
    Joined | Removed | Buried | Edited | EncounterNamed | Damaged | Healed | StatusChanged | WoundTaken
    | WoundChanged | WoundRemoved | CounterChanged | ConditionGiven | ConditionTicked | ConditionEnded | HitStruck
    | EntryTaken | EntriesFreed | PickOwed | PickSettled | Rolled | Checked | Attacked | AttacksClosed | MoraleDue
    | MoraleRolled | Asked | Resumed | Answered | Said | Noted | FightBegan | RoundBegan | TurnBegan | TurnLost
    | TurnEnded | TurnHeld | TurnResumed | TurnMissed | FightEnded | Rested | SessionBegan | OptionSet
    | EntriesRenumbered | RulesAdopted | RulesKept | EntryAdded
)  # fmt: skip
