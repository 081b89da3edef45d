"""What to type first, shown where the list is still empty."""

from tracker.combat.adventure import rooms
from tracker.combat.editions import rules_in_force
from tracker.combat.state import State
from tracker.ui.lines import Line, padded


def first_steps(state: State) -> list[Line]:
    """Only the steps that are still to do."""
    present = [who for who in state.combatants.values() if not who.buried]
    by_formula = rules_in_force(state).pc_hp is not None
    steps = []
    if not any(who.kind == "pc" for who in present):
        steps += [("Add the party", "pc Odo con 9" if by_formula else "pc Odo hp 6")]
        if by_formula:
            steps += [("", "pc Brenna con 12 fighter")]
    if state.room:  # Its text needs the lines more.
        return _as_lines(steps)
    if not any(who.side == "foes" for who in present):
        if first := next((room.key for room in rooms(state) if room.key), ""):
            steps += [("Enter a room", f"room {first}"), ("  or list them", "rooms")]
        else:
            steps += [("Add foes", "npc Orc x3 hp 5"), ("  or by name", "npc goblin x6"), ("  or from a file", "load")]
    return _as_lines([*steps, ("Begin the fight", "start")])


def _as_lines(steps: list[tuple[str, str]]) -> list[Line]:
    return [[(padded(f" {what}", 19), "faint"), (command, "key")] for what, command in steps]
