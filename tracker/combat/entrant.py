"""Someone about to join the roster, as a command or a file describes them. Nothing is rolled yet."""

from tracker.combat.figures import Figures, Kind


class Entrant(Figures, frozen=True):
    name: str  # Empty when a stat block has no name: the GM is then asked.
    kind: Kind = "npc"
    count: str = "1"  # A number or dice.
    hp: tuple[str, ...] = ()  # Numbers or dice: one for all, or one each. Wins over `hd`.
    ally: bool = False
    current_hp: int | None = None  # For a PC whose sheet has them hurt.
