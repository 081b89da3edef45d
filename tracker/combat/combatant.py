"""One row of the roster, and what it carries."""

from typing import Literal

from tracker.combat.entrant import Attack, Kind, Value
from tracker.rulebook.model import Status

Side = Literal["party", "foes", "neither"]
Absence = Literal["", "away", "fled", "surrendered"]
BodySide = Literal["", "left", "right"]


class Wound(Value, frozen=True):
    key: int
    id: str
    edition: int = 0  # The rules that it was taken under.
    side: BodySide = ""
    part: str = ""
    amount: int = 0
    marks: tuple[str, ...] = ()
    left: int | None = None  # Turns or rests, as its rule says.
    fresh: bool = False  # No turn of its bearer has begun since, so none counts yet.
    hits: tuple[int, ...] = ()  # Those that it came of; none if it also came about in another way.


class Condition(Value, frozen=True):
    name: str
    turns: int | None = None
    fresh: bool = False


class Blow(Value, frozen=True):
    """The figures of one hit, which rule files can read."""

    damage: int = 0
    excess: int = 0
    severity: int = 0
    hp_before: int = 0


class Owed(Value, frozen=True):
    """A table pick that was put off."""

    table: str
    edition: int
    blow: Blow
    hit: int = 0


class Fate(Value, frozen=True):
    """When and how someone died or retired."""

    cause: str
    session: int
    day: int
    fight: str = ""
    round: int = 0


class Combatant(Value, frozen=True):
    id: int
    name: str
    tag: str
    kind: Kind
    side: Side
    hp: int
    max_hp: int
    group: int  # Those with the same number share a turn.
    tie: int  # Among equal initiatives, lower goes first.
    stem: str = ""  # An NPC's name without its number.
    number: int = 0
    status: Status = "up"
    absence: Absence = ""
    temp_hp: int = 0
    init: int | None = None
    init_bonus: int = 0
    level: int = 1
    hd: str = ""
    ac: int | str | None = None
    morale: int | str | None = None
    save: int | None = None
    attacks: tuple[Attack, ...] = ()
    attack_bonus: int | None = None
    table: str = ""  # "pc", or a table of `table_edition`.
    table_edition: int = 0
    hidden: bool = False
    kept: bool = False
    surprised: bool = False
    buried: bool = False
    note: str = ""
    stats: dict[str, int] = {}
    counters: dict[str, int] = {}  # Only those that have changed.
    wounds: tuple[Wound, ...] = ()
    conditions: tuple[Condition, ...] = ()
    owed: tuple[Owed, ...] = ()
    fate: Fate | None = None

    @property
    def gone(self) -> bool:
        return self.status in ("dead", "retired")

    @property
    def present(self) -> bool:
        """Alive and in play: time passes for them, and they can be hit."""
        return not self.gone and self.absence != "away"

    @property
    def able(self) -> bool:
        return self.status == "up" and not self.absence

    @property
    def withdrawn(self) -> bool:
        """Out of this fight by their own choice."""
        return self.absence in ("fled", "surrendered")

    @property
    def stays(self) -> bool:
        """Whether they are still on the roster when a fight ends."""
        return self.side == "party" or self.kind == "pc" or self.kept

    def wound(self, key: int) -> Wound | None:
        return next((wound for wound in self.wounds if wound.key == key), None)
