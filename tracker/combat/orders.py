"""What the GM can ask of the engine. One that stops at a question is stored, to be run again with the answer."""

from tracker.combat.combatant import Absence, BodySide, Combatant, Side
from tracker.combat.entrant import Attack, Entrant, Value


class Order(Value, tag_field="order", frozen=True):
    pass


class Add(Order, tag="add", frozen=True):
    entrants: tuple[Entrant, ...]
    title: str = ""
    notes: str = ""
    rules: str = ""  # The monsters' own tables and wounds, as a rule file.
    from_file: bool = False  # A PC who is already there is then passed over, not refused.


class Start(Order, tag="start", frozen=True):
    title: str = ""


class Next(Order, tag="next", frozen=True):
    pass


class End(Order, tag="end", frozen=True):
    pass


class Hold(Order, tag="hold", frozen=True):
    who: tuple[int, ...]


class Act(Order, tag="act", frozen=True):
    who: tuple[int, ...]


class Hit(Order, tag="hit", frozen=True):
    who: tuple[int, ...]
    dice: str
    half: tuple[int, ...] = ()
    by: int = 0


class Heal(Order, tag="heal", frozen=True):
    who: tuple[int, ...]
    dice: str


class GiveTempHp(Order, tag="temp", frozen=True):
    who: tuple[int, ...]
    dice: str


class MakeAttacks(Order, tag="attack", frozen=True):
    who: tuple[int, ...]
    target: int


class ApplyAttacks(Order, tag="apply", frozen=True):
    pass


class RollDice(Order, tag="roll", frozen=True):
    dice: str
    who: int = 0
    purpose: str = "check"
    hand: str = ""


class CheckMorale(Order, tag="morale", frozen=True):
    who: tuple[int, ...]


class Cure(Order, tag="cure", frozen=True):
    who: int
    wound: str


class Do(Order, tag="do", frozen=True):
    who: int
    action: str


class GiveWound(Order, tag="give-wound", frozen=True):
    who: int
    wound: str
    side: BodySide = ""
    part: str = ""
    number: int | None = None  # Its amount; or, if it has none, how long it lasts.


class RemoveWound(Order, tag="remove-wound", frozen=True):
    who: int
    wound: str
    side: str = ""


class GiveCondition(Order, tag="give-condition", frozen=True):
    who: tuple[int, ...]
    name: str
    turns: int | None = None


class RemoveCondition(Order, tag="remove-condition", frozen=True):
    who: tuple[int, ...]
    name: str


class Set(Order, tag="set", frozen=True):
    who: tuple[int, ...]
    field: str
    value: int | str | bool


class Arm(Order, tag="arm", frozen=True):
    who: tuple[int, ...]
    attacks: tuple[Attack, ...]
    bonus: int | None = None


class Revive(Order, tag="revive", frozen=True):
    who: int
    hp: int = 1


class Promote(Order, tag="promote", frozen=True):
    who: int


class ChangeSides(Order, tag="change-sides", frozen=True):
    who: tuple[int, ...]
    side: Side | None = None


class Withdraw(Order, tag="withdraw", frozen=True):
    who: tuple[int, ...]
    absence: Absence


class Return(Order, tag="return", frozen=True):
    who: tuple[int, ...]


class Remove(Order, tag="remove", frozen=True):
    who: tuple[int, ...]


class Surprise(Order, tag="surprise", frozen=True):
    who: tuple[int, ...]


class Move(Order, tag="move", frozen=True):
    who: int
    beside: int
    after: bool = False


class Regroup(Order, tag="regroup", frozen=True):
    who: tuple[int, ...]
    host: int = 0  # With none, they leave their group.


class Rest(Order, tag="rest", frozen=True):
    days: int = 1


class NewSession(Order, tag="session", frozen=True):
    pass


class SetOption(Order, tag="option", frozen=True):
    name: str
    value: str


class AdoptRules(Order, tag="adopt-rules", frozen=True):
    source: str


class FreeEntries(Order, tag="free", frozen=True):
    table: str
    number: int | None = None


class Note(Order, tag="note", frozen=True):
    text: str


class Strike(Order, tag="strike", frozen=True):
    hits: tuple[int, ...]
    step: int  # Where the log stood, so that it reads the same past when it is run again.


class Traveller(Value, frozen=True):
    """A member of another save's party, with the rules behind each of their wounds."""

    combatant: Combatant
    wound_rules: tuple[tuple[str, ...], ...] = ()


class BringParty(Order, tag="bring-party", frozen=True):
    travellers: tuple[Traveller, ...]
    remarks: str = ""


AnyOrder = (
    Add | Start | Next | End | Hold | Act | Hit | Heal | GiveTempHp | MakeAttacks | ApplyAttacks | RollDice
    | CheckMorale | Cure | Do | GiveWound | RemoveWound | GiveCondition | RemoveCondition | Set | Arm | Revive
    | Promote | ChangeSides | Withdraw | Return | Remove | Surprise | Move | Regroup | Rest | NewSession
    | SetOption | AdoptRules | FreeEntries | Note | Strike | BringParty
)  # fmt: skip
