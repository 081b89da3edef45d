"""The fight that rule sets are compared by: one PC is hit once a round, and has their turn in between."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.combat.combatant import Wound
from tracker.combat.editions import rule_of
from tracker.combat.state import Fight, State
from tracker.engine.handlers import turns
from tracker.engine.play import Play
from tracker.odds.permanence import is_permanent

PC, _ALLY = 1, 2


class Plight(Struct, frozen=True):
    out: bool
    maimed: bool
    dead: bool


def staged(state: State) -> State:
    """A state with one PC, made into a fight. Some entries need an ally, so a double of the PC stands by."""
    (pc,) = state.combatants.values()
    pair = {
        PC: replace(pc, id=PC, group=PC, init=2),
        _ALLY: replace(pc, id=_ALLY, group=_ALLY, init=1, name="Ally"),
    }
    return replace(state, combatants=pair, fight=Fight("", round=1), serial=_ALLY)


def carried_over(stage: State, state: State) -> State:
    """The stage, with what has happened to the PC and the tables. The ally and the round start afresh."""
    combatants = stage.combatants | {PC: state.combatants[PC]}
    return replace(stage, combatants=combatants, used=state.used, serial=state.serial)


def take_turn(play: Play) -> None:
    turns.advance(play)
    if PC in play.fight.turn:
        turns.advance(play)


def plight(state: State) -> Plight:
    pc = state.combatants[PC]
    dead = pc.status == "dead"
    return Plight(pc.status != "up", not dead and any(is_permanent(state, wound) for wound in pc.wounds), dead)


def without_history(state: State) -> State:
    """The same prospects, without the traces of how they came about, so that equal states can be merged."""
    pc = state.combatants[PC]
    inert = sorted((replace(wound, key=0, fresh=False) for wound in pc.carried if _is_inert(state, wound)), key=repr)
    ordered = [*inert, *(wound for wound in pc.carried if not _is_inert(state, wound))]
    wounds = tuple(replace(wound, key=key) for key, wound in enumerate(ordered, _ALLY + 1))
    plain = replace(pc, carried=wounds, fate=None)
    used = {table: tuple(sorted(numbers)) for table, numbers in state.used.items() if numbers}
    return replace(state, combatants=state.combatants | {PC: plain}, used=used, serial=_ALLY + len(wounds))


def _is_inert(state: State, wound: Wound) -> bool:
    """Wounds act oldest first, so their order matters only among those that do something in a fight."""
    rule = rule_of(state, wound)
    acts = rule.triggers.keys() & {"before-hit", "when-hit", "when-healed", "each-turn"}
    return not (acts or rule.loses_turn or rule.ends_when or (rule.lasts and rule.lasts.unit == "round"))
